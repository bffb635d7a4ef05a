package dev.gsfn.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** gsfn on a real pseudo-terminal, which util-linux's {@code script} provides. */
final class PseudoTerminal implements AutoCloseable {
    private final Process process;
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    PseudoTerminal(Workspace workspace, String... arguments) throws IOException {
        ProcessBuilder builder = workspace.process(arguments);
        builder.command()
                .addAll(1, List.of("-Dgsfn.terminal.in=true", "-Dgsfn.terminal.out=true", "-Dgsfn.terminal.err=true"));
        String gsfn = builder.command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        builder.environment().putAll(Map.of("TERM", "xterm", "SHELL", "/bin/sh"));
        // A build that runs in the background has Ctrl-C ignored, and would hand that down.
        process = builder.command(
                        "script", "-qec", "stty cols 120 rows 40; exec env --default-signal=INT " + gsfn, "/dev/null")
                .redirectErrorStream(true)
                .start();
    }

    PseudoTerminal type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Waits until the text has been shown since the last wait, in whatever colours. */
    PseudoTerminal await(String text) throws IOException, InterruptedException {
        return typeUntil("", text);
    }

    /** As {@link #await}, typing the keys again whenever the screen is still. */
    PseudoTerminal typeUntil(String keys, String text) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
        while (!shown().contains(text) && System.nanoTime() < deadline) {
            if (process.getInputStream().available() > 0) {
                screen.write(process.getInputStream().read());
            } else {
                Thread.sleep(keys.isEmpty() ? 10 : 300);
                type(process.getInputStream().available() > 0 ? "" : keys);
            }
        }
        assertThat(shown()).contains(text);
        screen.reset();
        return this;
    }

    private String shown() {
        return screen.toString(UTF_8).replaceAll("\u001b\\[[0-9;?]*[A-Za-z]|\u001b\\(B", "");
    }

    int exitCode() throws InterruptedException {
        assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("gsfn has ended").isTrue();
        return process.exitValue();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
