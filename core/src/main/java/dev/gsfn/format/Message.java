package dev.gsfn.format;

import dev.gsfn.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * One record of an input.
 *
 * @param key null if there is none, or if it is not a JSON object
 * @param value null for a tombstone
 */
public record Message(@Nullable JsonObject key, @Nullable JsonObject value, Frame frame) {}
