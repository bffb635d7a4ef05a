package dev.gsfn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;

/** How a command ended, and what it wrote. */
public record Outcome(int code, String out, String err) {
    /** Closes the process's input and waits for its end. */
    public static Outcome of(Process process) throws IOException, InterruptedException {
        process.getOutputStream().close();
        CompletableFuture<String> err = CompletableFuture.supplyAsync(() -> text(process.getErrorStream()));
        String out = text(process.getInputStream());
        return new Outcome(process.waitFor(), out, err.join());
    }

    public Outcome succeeded() {
        return exited(0);
    }

    public Outcome refused() {
        return exited(1);
    }

    public Outcome exited(int expected) {
        assertThat(code).as("exit code, after:%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    private static String text(InputStream stream) {
        try {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
