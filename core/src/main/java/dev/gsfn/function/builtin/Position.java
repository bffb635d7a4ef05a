package dev.gsfn.function.builtin;

import dev.gsfn.problem.EventFailure;

/** A place counted from 1, or from -1 at the end. */
public record Position(int value) {
    public Position {
        if (value == 0) {
            throw new EventFailure("positions count from 1, or from -1 at the end, so it cannot be 0");
        }
    }

    /** The index from 0 among this many things. It may lie outside them. */
    int index(int size) {
        return value > 0 ? value - 1 : size + value;
    }
}
