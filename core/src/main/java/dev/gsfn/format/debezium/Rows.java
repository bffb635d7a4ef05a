package dev.gsfn.format.debezium;

import dev.gsfn.format.debezium.encoding.Unnamed;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Layout;
import dev.gsfn.json.Literal;
import dev.gsfn.row.Column;
import dev.gsfn.row.Encoding;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Row;
import dev.gsfn.row.RowWriter;
import dev.gsfn.row.Shape;
import dev.gsfn.row.Table;
import org.jspecify.annotations.Nullable;

/** Reads and writes the structs that hold columns, with a schema or without. It belongs to one thread. */
final class Rows {
    private final Memo<Encoding, Memo<Layout, Shape>> shapes =
            new Memo<>(encoding -> new Memo<>(layout -> Shape.of(layout.names(), encoding)));
    private final Memo<Table, Memo<Layout, Shape>> shapesByTable =
            new Memo<>(table -> shapes.get(Unnamed.schemaless(table.connector())));
    private final Memo<Shape, RowWriter> writers =
            new Memo<>(shape -> new RowWriter(shape, Column::keptEncoding, true));
    private final Placeholders placeholders = new Placeholders();

    @Nullable
    Row read(@Nullable JsonObject struct, @Nullable RowSchema schema, Table table) {
        if (struct == null) {
            return null;
        }
        Layout layout = struct.layout();
        return Placeholders.read(
                schema == null ? shapesByTable.get(table).get(layout) : schema.shapeOf(layout), struct);
    }

    /** The columns of a row that are to be written, for {@link #write} and for its schema. */
    @Nullable
    Row written(@Nullable Row row) {
        return row == null ? null : placeholders.withoutUntouched(row);
    }

    void write(@Nullable Row written, @Nullable RowSchema schema, JsonWriter out) {
        if (written == null) {
            out.raw(Literal.NULL);
        } else {
            (schema == null ? writers.get(written.shape()) : schema.writerOf(written.shape()))
                    .writeObject(written, out);
        }
    }
}
