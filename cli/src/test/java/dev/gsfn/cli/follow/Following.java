package dev.gsfn.cli.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project, and real processes that follow in.jsonl into out.jsonl. */
abstract class Following {
    Workspace project;
    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void createProject(@TempDir Path folder) {
        project = Workspace.project(folder)
                .write("in.jsonl", "")
                .write("entities/people.yaml", "bindings:\n  name: upper(name)\n");
    }

    @AfterEach
    void endProcesses() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    Process follow(String... options) throws Exception {
        return start(Stream.concat(Stream.of("in.jsonl", "-o", "out.jsonl"), Stream.of(options))
                .toArray(String[]::new));
    }

    Process start(String... arguments) throws Exception {
        Process process = project.process(Stream.concat(Stream.of("run", "--follow"), Stream.of(arguments))
                        .toArray(String[]::new))
                .redirectError(project.path("err.txt").toFile())
                .start();
        started.add(process);
        awaitText("err.txt", "Following");
        return process;
    }

    /** Sends SIGTERM, and gives the exit code. */
    static int stop(Process process) throws InterruptedException {
        process.toHandle().destroy();
        return process.waitFor();
    }

    static String insert(int id, String name) {
        return "{\"op\":\"insert\",\"table\":\"people\",\"key\":{\"id\":" + id + "},\"before\":null,\"after\":{\"id\":"
                + id + ",\"name\":\"" + name + "\"}}\n";
    }

    void append(String text) throws IOException {
        append("in.jsonl", text);
    }

    void append(String file, String text) throws IOException {
        Files.writeString(project.path(file), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    void awaitText(String file, String text) throws Exception {
        await(() -> Files.exists(project.path(file)) && project.read(file).contains(text));
    }

    void await(Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(tries)
                    .as(() -> "waiting in vain, after:\n" + project.read("err.txt"))
                    .isLessThan(3000);
            Thread.sleep(10);
        }
    }
}
