package dev.gsfn.config;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code that an entity runs on each whole row. A {@code file} is a path inside {@code udfs/}. */
public sealed interface RowCode {
    record Udf(Name file, boolean keepsBefore, Deletes deletes) implements RowCode {}

    /** Where {@code columns} is empty, the output holds all that the function returns. */
    record Transformer(
            Name transform,
            Map<String, String> properties,
            List<Name> columns,
            @Nullable Name onInit) implements RowCode {}

    record EntryTransformer(Name file) implements RowCode {}

    enum Deletes {
        UNSTATED,
        HARD,
        SOFT
    }
}
