package org.gridgain.dr.conversion;

import static java.util.Objects.requireNonNull;

import org.apache.ignite.table.Tuple;
import org.jspecify.annotations.Nullable;

/** What an {@link EntryTransformer} decided. */
public final class Result {
    private static final Result SKIP = new Result(null, null);

    private final @Nullable Tuple key;
    private final @Nullable Tuple value;

    private Result(@Nullable Tuple key, @Nullable Tuple value) {
        this.key = key;
        this.value = value;
    }

    /** Writes nothing. */
    public static Result skip() {
        return SKIP;
    }

    /** Deletes the target's row that has this key. */
    public static Result remove(Tuple key) {
        return new Result(requireNonNull(key, "Result.remove needs a key"), null);
    }

    /** Writes the row that has the columns of both tuples. The key's columns become the table's key. */
    public static Result upsert(Tuple key, Tuple value) {
        return new Result(
                requireNonNull(key, "Result.upsert needs a key"), requireNonNull(value, "Result.upsert needs a value"));
    }

    /** Null for a skip. */
    public @Nullable Tuple key() {
        return key;
    }

    /** Null unless this is an upsert. */
    public @Nullable Tuple value() {
        return value;
    }
}
