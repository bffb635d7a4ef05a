package dev.gsfn.guard;

import dev.gsfn.compile.JavaSources;
import dev.gsfn.config.Limits;
import dev.gsfn.config.SourceFile;
import dev.gsfn.function.CustomFunction;
import dev.gsfn.function.custom.CustomFunctions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles small classes for tests. The imports share the first line, so that line numbers are as they read. */
public final class UserCode {
    private static final String IMPORTS = Stream.of(
                    "com.molo17.gluesync.commons.function",
                    "java.math",
                    "java.nio",
                    "java.nio.charset",
                    "java.text",
                    "java.time",
                    "java.time.format",
                    "java.time.temporal",
                    "java.util",
                    "java.util.concurrent",
                    "java.util.concurrent.atomic",
                    "java.util.function",
                    "java.util.regex",
                    "java.util.stream")
            .map(name -> "import " + name + ".*; ")
            .collect(Collectors.joining());

    private UserCode() {}

    public static SourceFile file(String path, String code) {
        return new SourceFile(path, IMPORTS + code);
    }

    /** The members, as class F in functions/F.java. */
    public static Classes classOf(String members) {
        return JavaSources.compile(
                List.of(file("functions/F.java", "public class F { " + members + " }")), Classes.NONE);
    }

    public static Map<String, CustomFunction> functions(String members) {
        return CustomFunctions.of(classOf(members)).all().stream()
                .collect(Collectors.toMap(function -> function.signature().name(), function -> function));
    }

    public static @Nullable Object call(Invoker invoker, @Nullable Object... arguments) {
        try (Caller caller = new Caller(Limits.DEFAULT, line -> {})) {
            return caller.call(invoker, arguments);
        }
    }
}
