package dev.gsfn.problem;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong. The message names the thing, the rule and the fix, and quotes no row value.
 *
 * @param sourceLine the text of the line at {@code location}, where showing it helps
 */
public record Problem(
        @Nullable Location location,
        String message,
        @Nullable String sourceLine) {
    public static Problem of(String message) {
        return new Problem(null, message, null);
    }

    public static Problem at(Location location, String message) {
        return new Problem(location, message, null);
    }

    @Override
    public String toString() {
        return location == null ? message : location + ": " + message;
    }
}
