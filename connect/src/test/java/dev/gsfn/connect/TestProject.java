package dev.gsfn.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.function.call.Environment;
import dev.gsfn.pipeline.Project;
import dev.gsfn.pipeline.bundle.WriteBundle;
import dev.gsfn.pipeline.run.Run;
import dev.gsfn.pipeline.run.RunRequest;
import dev.gsfn.pipeline.versions.Publish;
import dev.gsfn.replay.Replay;
import dev.gsfn.replay.input.Input;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.connect.sink.SinkRecord;

/** A project in a test's folder, and what `gsfn run` and the transformation make of events in it. */
final class TestProject {
    static final Path RESOURCES = Path.of("src/test/resources/dev/gsfn/connect");

    private final Path root;

    TestProject(Path root) throws IOException {
        this.root = root;
        write("gsfn.yaml", "pipeline: shop\n");
    }

    /** The project for the events that were recorded from a PostgreSQL shop. */
    static TestProject shop(Path root) throws IOException {
        TestProject project = new TestProject(root);
        Path shop = RESOURCES.resolve("shop");
        try (Stream<Path> files = Files.walk(shop)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                project.write(shop.relativize(file).toString(), Files.readString(file));
            }
        }
        return project.install();
    }

    static List<String> recorded(String name) throws IOException {
        try (InputStream events =
                new GZIPInputStream(Files.newInputStream(RESOURCES.resolve("events/" + name + ".tsv.gz")))) {
            return new String(events.readAllBytes(), UTF_8).lines().toList();
        }
    }

    TestProject write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
        return this;
    }

    TestProject functions(String members) throws IOException {
        return write(
                        "functions/F.java",
                        "package com.molo17.gluesync.collections; import com.molo17.gluesync.commons.function.*;"
                                + " public class F {\n" + members + "\n}\n")
                .install();
    }

    private TestProject install() throws IOException {
        new Publish("test", "", true).run(new Project(root), (step, done, total) -> {});
        return this;
    }

    Path bundle() throws IOException {
        Path file = root.resolve("test.gsfn");
        WriteBundle.to(file, new Project(root));
        return file;
    }

    /** @param options names and values in turn */
    Gsfn<SinkRecord> transformation(String... options) throws IOException {
        return configured(bundle(), options);
    }

    static Gsfn<SinkRecord> configured(Path bundle, String... options) {
        Map<String, String> configuration = new HashMap<>(Map.of("bundle", bundle.toString()));
        for (int at = 0; at < options.length; at += 2) {
            configuration.put(options[at], options[at + 1]);
        }
        Gsfn<SinkRecord> transformation = new Gsfn<>();
        transformation.configure(configuration);
        return transformation;
    }

    List<String> run(List<String> lines) throws IOException {
        Input input = Input.of(
                "events", new ByteArrayInputStream(String.join("\n", lines).getBytes(UTF_8)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Run(new RunRequest(
                        root,
                        List.of(input),
                        null,
                        new Replay.Options(null, null, null, 1),
                        null,
                        null,
                        null,
                        false,
                        false,
                        false,
                        Environment.forChecks()))
                .execute(out, line -> {});
        return out.toString(UTF_8).lines().toList();
    }
}
