package dev.gsfn.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Turns what a script prints into log lines. */
final class LogStream extends OutputStream {
    private final Consumer<String> lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    LogStream(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void write(int octet) {
        if (octet == '\n') {
            endLine();
        } else {
            line.write(octet);
        }
    }

    void endLine() {
        if (line.size() > 0) {
            String text = line.toString(UTF_8);
            line.reset();
            lines.accept(text);
        }
    }
}
