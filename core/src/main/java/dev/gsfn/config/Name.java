package dev.gsfn.config;

import dev.gsfn.problem.Location;

/** A name in a user's file, with where it stands. */
public record Name(String text, Location location) {
    @Override
    public String toString() {
        return text;
    }
}
