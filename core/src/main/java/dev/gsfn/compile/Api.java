package dev.gsfn.compile;

import static java.util.Objects.requireNonNull;

import com.molo17.gluesync.commons.function.GsFunction;
import dev.gsfn.guard.Classes;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that user code compiles against, besides the JDK. {@code Api.classes().toJar()} is the jar for IDEs. */
public final class Api {
    private static final List<String> OWN_FOLDERS = List.of("com/molo17", "org/gridgain", "org/apache/ignite");
    private static final List<String> BORROWED = List.of(
            "kotlin/Pair",
            "org/jetbrains/annotations/NotNull",
            "org/jetbrains/annotations/Nullable",
            "org/jspecify/annotations/NonNull",
            "org/jspecify/annotations/NullMarked",
            "org/jspecify/annotations/Nullable",
            "org/slf4j/Logger",
            "org/slf4j/LoggerFactory",
            "org/slf4j/Marker",
            "org/slf4j/event/Level",
            "org/slf4j/spi/LoggingEventBuilder");
    private static final String SUFFIX = ".class";
    private static final Classes CLASSES = read();

    private Api() {}

    public static Classes classes() {
        return CLASSES;
    }

    private static Classes read() {
        try {
            List<String> names = new ArrayList<>(BORROWED);
            Path home = Path.of(GsFunction.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(home)) {
                addOwnNames(home, names);
            } else {
                try (FileSystem jar = FileSystems.newFileSystem(home)) {
                    addOwnNames(jar.getPath("/"), names);
                }
            }
            Map<String, byte[]> files = new HashMap<>();
            for (String name : names) {
                try (InputStream file = Api.class.getResourceAsStream("/" + name + SUFFIX)) {
                    files.put(name, requireNonNull(file, name).readAllBytes());
                }
            }
            return new Classes(files);
        } catch (IOException | URISyntaxException broken) {
            throw new IllegalStateException("Cannot read gsfn's own API classes", broken);
        }
    }

    private static void addOwnNames(Path root, List<String> names) throws IOException {
        for (String folder : OWN_FOLDERS) {
            if (Files.isDirectory(root.resolve(folder))) {
                try (Stream<Path> files = Files.walk(root.resolve(folder))) {
                    files.map(file -> root.relativize(file).toString().replace('\\', '/'))
                            .filter(file -> file.endsWith(SUFFIX))
                            .forEach(file -> names.add(file.substring(0, file.length() - SUFFIX.length())));
                }
            }
        }
    }
}
