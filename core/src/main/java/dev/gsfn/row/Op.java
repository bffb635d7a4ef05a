package dev.gsfn.row;

import java.util.Locale;

/** What happened to a row or a table. */
public enum Op {
    SNAPSHOT,
    INSERT,
    UPDATE,
    DELETE,
    TRUNCATE;

    private final String word = name().toLowerCase(Locale.ROOT);

    @Override
    public String toString() {
        return word;
    }
}
