package dev.gsfn.engine;

import dev.gsfn.row.Change;
import org.jspecify.annotations.Nullable;

/** An entity's code for whole rows, which runs after {@code where} and before the bindings. */
public interface RowStep {
    /**
     * What becomes of a change, or null to skip it. Its rows have their declared types and its table its key, where
     * known. Columns to leave untouched are marked unsent in the result.
     */
    @Nullable
    Change apply(Change change);

    /** The delete of a row that leaves the filter or may never have passed it, about which the code is not asked. */
    Change deleteUnasked(Change delete, boolean wasDeleted);
}
