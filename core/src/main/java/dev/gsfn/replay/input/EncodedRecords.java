package dev.gsfn.replay.input;

import dev.gsfn.format.Event;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Location;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's records before they are decoded to JSON. A source reads on one thread at a time, so it leaves the decoding
 * to the worker that takes the chunk. Lines count from 0.
 */
public interface EncodedRecords {
    /** Writes each record as one line. It is called before any other method. A {@code Refusal} ends the run, once the chunks before are written. */
    void writeLines(OutlinedLines lines);

    /** Why the record could not be decoded, if it could not. Its line then only holds its bytes, for a dead letter. */
    default @Nullable EventFailure failureOf(int line) {
        return null;
    }

    /** Fails an event that cannot be applied because of how the source encodes it. */
    default void check(Event event, int line) {}

    /** Returns each line's place without keeping the records alive, or null if a line's number says where its record is. */
    default @Nullable IntFunction<Location> locator() {
        return null;
    }
}
