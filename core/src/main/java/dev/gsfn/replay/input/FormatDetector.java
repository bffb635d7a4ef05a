package dev.gsfn.replay.input;

import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.format.Frame;
import dev.gsfn.format.Message;
import dev.gsfn.format.framing.RecordReader;
import dev.gsfn.json.JsonObject;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Refusal;
import org.jspecify.annotations.Nullable;

/** Tells each input's format from its first event. */
final class FormatDetector {
    private final @Nullable Format stated;
    private final RecordReader records = new RecordReader();
    private @Nullable Format found;

    FormatDetector(@Nullable Format stated) {
        this.stated = stated;
    }

    @Nullable
    Format known() {
        return stated == null ? found : stated;
    }

    Format formatOf(Chunk chunk) {
        if (stated != null) {
            return stated;
        }
        if (found == null || chunk.startsInput) {
            found = recognise(chunk);
        }
        // Until an event shows otherwise there are only tombstones and broken lines.
        return found == null ? Formats.DEBEZIUM : found;
    }

    private @Nullable Format recognise(Chunk chunk) {
        records.open(chunk.bytes, chunk.length, chunk.inArray, false);
        while (records.advance()) {
            Message message = readable();
            JsonObject value = message == null ? null : message.value();
            if (message == null || value == null) {
                continue;
            }
            Frame.Reading reading = message.frame().reading();
            Format format = reading == null ? Formats.recognise(value) : Formats.named(reading.format());
            if (format == null) {
                throw new Refusal(
                        chunk.startsInput ? Location.of(chunk.input, records.line() + 1L) : Location.of(chunk.input),
                        "this is not an event in a format that gsfn knows. Name its format with --from: "
                                + String.join(", ", Formats.names()));
            }
            return format;
        }
        return null;
    }

    /** A record that cannot be read is reported when its turn comes. */
    private @Nullable Message readable() {
        try {
            return records.read();
        } catch (EventFailure failure) {
            return null;
        }
    }
}
