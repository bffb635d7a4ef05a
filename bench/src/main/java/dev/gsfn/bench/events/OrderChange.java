package dev.gsfn.bench.events;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An insert, an update or a delete of an order, numbered from 0. */
public record OrderChange(
        long number, @Nullable Order before, @Nullable Order after) {
    Order row() {
        return requireNonNull(after == null ? before : after);
    }

    /** One of three words, by the kind of change. */
    String kind(String insert, String update, String delete) {
        return before == null ? insert : after == null ? delete : update;
    }

    long micros() {
        return 1_735_689_600_000_000L + 997 * number;
    }
}
