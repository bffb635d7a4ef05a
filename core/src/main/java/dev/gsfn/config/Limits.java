package dev.gsfn.config;

import java.time.Duration;

/** What one call of user code may take, and the time past which it counts as slow. */
public record Limits(Duration time, long memoryBytes, Duration slow) {
    public static final Limits DEFAULT = new Limits(Duration.ofSeconds(5), 256L << 20, Duration.ofMillis(100));
}
