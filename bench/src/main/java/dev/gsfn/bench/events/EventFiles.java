package dev.gsfn.bench.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Writes generated events. */
public final class EventFiles {
    private EventFiles() {}

    /** @param events gives the next event, with its line end */
    public static void write(Path file, Supplier<String> events, long count) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long event = 0; event < count; event++) {
                out.write(events.get());
            }
        }
    }

    /** Writes at least this many bytes, and gives the number of events. Past a point they repeat, which is quicker to make. */
    public static long fill(Path file, Supplier<String> events, long bytes) throws IOException {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        long count = 0;
        for (; block.size() < Math.min(bytes, 32 << 20); count++) {
            block.writeBytes(events.get().getBytes(UTF_8));
        }
        long repeats = (bytes + block.size() - 1) / block.size();
        try (OutputStream out = Files.newOutputStream(file)) {
            for (long repeat = 0; repeat < repeats; repeat++) {
                block.writeTo(out);
            }
        }
        return count * repeats;
    }
}
