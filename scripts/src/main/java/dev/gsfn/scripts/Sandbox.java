package dev.gsfn.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.io.IOAccess;

/** Contexts that reach nothing: no Java, files, sockets, processes, threads, native code or environment. */
public final class Sandbox {
    private static final Map<String, Engine> ENGINES = new ConcurrentHashMap<>();

    private Sandbox() {}

    public static Context.Builder builder(String language) {
        return Context.newBuilder(language)
                .engine(ENGINES.computeIfAbsent(language, Sandbox::engine))
                .allowAllAccess(false)
                .allowHostAccess(HostAccess.NONE)
                .allowIO(IOAccess.NONE)
                .allowExperimentalOptions(true)
                .timeZone(ZoneOffset.UTC)
                .in(InputStream.nullInputStream());
    }

    /** One of gsfn's own scripts, which lies beside the class. */
    public static Source resource(String language, Class<?> beside, String name) {
        try (InputStream text = requireNonNull(beside.getResourceAsStream(name))) {
            return Source.newBuilder(language, new String(text.readAllBytes(), UTF_8), name)
                    .buildLiteral();
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    private static Engine engine(String language) {
        return Engine.newBuilder(language)
                .option("engine.WarnInterpreterOnly", "false")
                .logHandler(OutputStream.nullOutputStream())
                .build();
    }
}
