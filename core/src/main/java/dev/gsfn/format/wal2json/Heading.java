package dev.gsfn.format.wal2json;

import static java.util.Objects.requireNonNullElse;

import dev.gsfn.format.Images;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Change;
import dev.gsfn.row.Column;
import dev.gsfn.row.ColumnType;
import dev.gsfn.row.Keys;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Op;
import dev.gsfn.row.Row;
import dev.gsfn.row.RowWriter;
import dev.gsfn.row.Shape;
import dev.gsfn.row.Table;
import dev.gsfn.row.TypeNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a change says but its values: the table, and each column's name, type and other attributes. Changes that say
 * the same share one. It belongs to one thread.
 */
final class Heading {
    static final String NAME = "name";
    private static final String TYPE = "type";

    private final Table table;
    private final Shape columns;
    private final Shape identity;
    private final Map<String, Map<String, @Nullable Object>> attributes = new LinkedHashMap<>();
    private final Memo<Shape, RowWriter> writers =
            new Memo<>(shape -> new RowWriter(shape, PostgresTypes::encodingOf, false));

    Heading(
            Table table,
            List<Map<String, @Nullable Object>> columns,
            List<Map<String, @Nullable Object>> identity,
            @Nullable List<String> key) {
        this.table = table.withKey(key);
        this.columns = shapeOf(columns);
        this.identity = shapeOf(identity);
    }

    private Shape shapeOf(List<Map<String, @Nullable Object>> described) {
        List<Column> shape = new ArrayList<>();
        for (Map<String, @Nullable Object> column : described) {
            if (!(column.get(NAME) instanceof String name)) {
                throw new EventFailure("a column has no name");
            }
            attributes.putIfAbsent(name, column);
            ColumnType type = column.get(TYPE) instanceof String declared ? TypeNames.parse(declared) : null;
            shape.add(Column.of(name, PostgresTypes.encodingFor(requireNonNullElse(type, ColumnType.UNKNOWN))));
        }
        return new Shape(shape);
    }

    /** @param after the spans of the new image's values in the event's bytes, if it has one; and so for before */
    Change change(Op op, byte[] bytes, int @Nullable [] before, int @Nullable [] after, Change.Origin origin) {
        if (op == Op.DELETE && before == null) {
            throw new EventFailure(
                    "the delete does not say which row it is about; give the table a primary key or a replica identity");
        }
        Row previous = op == Op.UPDATE || op == Op.DELETE ? row(identity, bytes, before) : null;
        Row current = op == Op.UPDATE || op == Op.INSERT ? row(columns, bytes, after) : null;
        return Images.checked(new Change(op, table, null, previous, current, origin));
    }

    private static @Nullable Row row(Shape shape, byte[] bytes, int @Nullable [] spans) {
        if (spans != null && spans.length != 2 * shape.size()) {
            throw new EventFailure(
                    "the change has " + shape.size() + " column names for " + spans.length / 2 + " values");
        }
        return spans == null ? null : Row.of(shape, bytes, spans);
    }

    RowWriter writerOf(Shape shape) {
        return writers.get(shape);
    }

    /** An output column's attributes: its source's, or for a computed one the same kinds of attribute made anew. */
    Map<String, @Nullable Object> describe(Column column) {
        Column source = column.arrivedAs();
        Map<String, @Nullable Object> own = source == null ? null : attributes.get(source.name());
        Map<String, @Nullable Object> described = new LinkedHashMap<>(
                own != null ? own : attributes.values().stream().findFirst().orElse(Map.of()));
        if (own == null || column.isComputed()) {
            described.replaceAll((attribute, was) -> switch (attribute) {
                case TYPE -> PostgresTypes.nameOf(column.type());
                case "typeoid" -> PostgresTypes.oidOf(column.type());
                case "optional" -> true;
                case "position" -> own == null ? null : was;
                default -> null;
            });
        }
        described.put(NAME, column.name());
        return described;
    }

    /** A result's key columns, if the event named the key and the result carries it. */
    @Nullable
    Shape keyOf(Change result, Keys keys) {
        Row key = table.key() == null ? null : keys.current(result);
        return key == null ? null : key.shape();
    }

    /** A target finds a row by its identity, so an update that was an insert needs one too. */
    static @Nullable Row identityOf(Change result, Keys keys) {
        return result.before() == null && result.op() != Op.INSERT
                ? keys.current(result)
                : Images.previousOfPartial(result);
    }
}
