package dev.gsfn.function.builtin;

import dev.gsfn.problem.EventFailure;

/** A number of characters. Its limit keeps a stray value from padding a row to gigabytes. */
public record Count(int value) {
    private static final int MOST = 16_000_000;

    public Count {
        if (value < 0 || value > MOST) {
            throw new EventFailure("it must be from 0 to 16,000,000");
        }
    }
}
