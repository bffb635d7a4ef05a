package com.molo17.gluesync.commons.model.api;

/**
 * The operation that a UDF's {@code onChange} is given, and the one that it asks for in return. A row of a snapshot
 * is an {@code Insert}. The constants are spelled as Gluesync spells them.
 */
public enum MappingFunctionOperation {
    Insert,
    Update,
    Delete
}
