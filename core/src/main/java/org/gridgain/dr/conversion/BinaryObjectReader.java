package org.gridgain.dr.conversion;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The key of an entry, which has the key's columns, or its value, which has the rest. */
public interface BinaryObjectReader {
    /** The source table: schema.table, else db.table, else the table. */
    String typeName();

    /** The fields that the change carries, in the event's order. */
    List<String> fieldNames();

    /**
     * A field's value as its column's Java class, or null if there is no such field. Asking for a value that the
     * source left unsent fails the event.
     */
    @SuppressWarnings("TypeParameterUnusedInFormals") // Transformers assign the result without a cast.
    <T> @Nullable T readField(String name);
}
