package dev.gsfn.config;

import dev.gsfn.problem.Location;
import dev.gsfn.problem.Problem;

/** A user's file as text, with its path from the project's root, written with {@code /} on every system. */
public record SourceFile(String path, String text) {
    /** The line at the location, or nothing if the file has no such line. */
    public String line(Location location) {
        if (location.line() < 1) {
            return "";
        }
        return text.lines().skip(location.line() - 1).findFirst().orElse("").replace("\uFEFF", "");
    }

    /** A problem that shows its line of this file. */
    public Problem problem(Location location, String message) {
        String line = line(location);
        return new Problem(location, message, line.isBlank() ? null : line);
    }
}
