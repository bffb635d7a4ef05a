package org.gridgain.dr.conversion;

import org.jspecify.annotations.Nullable;

/**
 * Turns each entry of a table into the entry to write. An entity has one instance. Threads share it if it keeps
 * nothing between entries; otherwise it gets them one at a time, in order.
 */
@FunctionalInterface
public interface EntryTransformer {
    /**
     * Decides what becomes of one entry. An exception fails the event.
     *
     * @param keyReader the key's columns
     * @param valueReader the other columns, or null for a delete
     * @return never null
     */
    Result transform(BinaryObjectReader keyReader, @Nullable BinaryObjectReader valueReader);
}
