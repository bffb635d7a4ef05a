package dev.gsfn.guard;

import org.jspecify.annotations.Nullable;

/** A line that user code logged, with the connector and the entity of the change that it was working on. */
public record LogLine(
        String level,
        String logger,
        String message,
        @Nullable String agent,
        @Nullable String entity) {}
