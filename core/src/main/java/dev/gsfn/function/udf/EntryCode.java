package dev.gsfn.function.udf;

import dev.gsfn.guard.Caller;
import java.util.Map;
import org.gridgain.dr.conversion.BinaryObjectReader;
import org.jspecify.annotations.Nullable;

/** One entity's entry transformer. Threads may share it unless its file keeps state. */
@FunctionalInterface
public interface EntryCode {
    /**
     * The entry to write, with {@link ColumnValues#plain} values.
     *
     * @param value null to remove the entry
     */
    record Entry(
            Map<String, @Nullable Object> key, @Nullable Map<String, @Nullable Object> value) {}

    /** Null skips the change. What the code throws, and passing a limit, is an {@code EventFailure}. */
    @Nullable
    Entry call(Caller caller, BinaryObjectReader key, @Nullable BinaryObjectReader value);
}
