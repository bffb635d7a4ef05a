package dev.gsfn.format;

import dev.gsfn.json.JsonWriter;
import dev.gsfn.row.Change;

/** Writes changes from any format in one chosen format, a line each. It belongs to one thread. */
public interface ChangeWriter {
    void write(Change change, JsonWriter out);
}
