package dev.gsfn.function.call;

import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** What built-ins read besides the row: secrets, and the time. */
public record Environment(Secrets secrets, Clock clock) {
    @FunctionalInterface
    public interface Secrets {
        /** The secret of this name, or null if there is none. */
        @Nullable
        String find(String name);
    }

    /** Every secret resolves, so that bindings can be checked by someone who has none. */
    public static Environment forChecks() {
        return new Environment(name -> "stand-in for " + name, Clock.systemUTC());
    }

    public Environment withClock(Clock other) {
        return new Environment(secrets, other);
    }
}
