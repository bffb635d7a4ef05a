package dev.gsfn.kafka;

import dev.gsfn.kafka.avro.AvroSchema;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Loads the classes that reading a topic or Avro is likely to need, so that {@code prepare.sh} can archive them. It
 * goes by package, since a trial run would need a broker.
 */
public final class ClassPreloader {
    private static final List<String> PACKAGES = List.of(
            "dev/gsfn/kafka(/\\w+)?",
            "org/apache/kafka/clients(/(admin|consumer)(/internals)?)?",
            "org/apache/kafka/common(/(?!security|serialization|telemetry).+)?",
            "org/apache/avro/io|org/xerial/snappy",
            "java/net|sun/(nio/ch|net|net/www(/protocol)?(/http)?)");

    private static final Pattern CLASS_FILE =
            Pattern.compile("/(?:modules/[^/]+/)?((?:" + String.join("|", PACKAGES) + ")/[^/]+)\\.class");

    private static final String SCHEMA = """
            {"type": "record", "name": "Row", "connect.parameters": {"a": "b"},
             "fields": [{"name": "a", "type": ["null", "long"], "default": null}]}""";

    private ClassPreloader() {}

    /** Takes the paths of the jars to look in, beside the JDK. */
    public static void main(String[] jars) throws IOException {
        loadAll(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base"));
        for (String jar : jars) {
            try (FileSystem files = FileSystems.newFileSystem(Path.of(jar))) {
                loadAll(files.getPath("/"));
            }
        }
        AvroSchema.parse(SCHEMA, List.of());
        // Kafka's clients always register with JMX.
        ManagementFactory.getPlatformMBeanServer();
    }

    private static void loadAll(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            files.map(file -> CLASS_FILE.matcher(file.toString()))
                    .filter(Matcher::matches)
                    .forEach(found -> load(found.group(1).replace('/', '.')));
        }
    }

    /** Kafka's classes are initialised too, since that makes hundreds of lambdas, which can be archived as well. */
    private static void load(String name) {
        try {
            Class.forName(name, name.startsWith("org.apache.kafka."), ClassPreloader.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError needsAnotherLibrary) {
            // Then no run loads it either.
        }
    }
}
