package dev.gsfn.guard.substitute;

import dev.gsfn.guard.Checks;

/** Counts what one JDK call is about to allocate, which could be over before the watchdog looks. */
public final class Capacities {
    private Capacities() {}

    public static int bytes(int count) {
        Checks.allocate(count, Byte.BYTES);
        return count;
    }

    public static int words(int count) {
        Checks.allocate(count, Integer.BYTES);
        return count;
    }

    public static int doubleWords(int count) {
        Checks.allocate(count, Long.BYTES);
        return count;
    }

    public static String repeat(String text, int count) {
        Checks.allocate((long) text.length() * count, Byte.BYTES);
        return text.repeat(count);
    }
}
