package dev.gsfn.config.yaml;

/** How a scalar was written, which YAML itself forgets. */
public enum Quoting {
    NONE,
    SINGLE,
    DOUBLE,
    /** After {@code |} or {@code >}. */
    BLOCK
}
