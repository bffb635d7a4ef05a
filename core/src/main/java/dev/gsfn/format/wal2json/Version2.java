package dev.gsfn.format.wal2json;

import dev.gsfn.format.Event;
import dev.gsfn.format.common.Letters;
import dev.gsfn.format.common.OneChange;
import dev.gsfn.format.common.TableMembers;
import dev.gsfn.json.Edit;
import dev.gsfn.json.JsonArray;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Literal;
import dev.gsfn.json.Member;
import dev.gsfn.json.SpanMemo;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Change;
import dev.gsfn.row.Column;
import dev.gsfn.row.Keys;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Op;
import dev.gsfn.row.PlainValues;
import dev.gsfn.row.Row;
import dev.gsfn.row.RowWriter;
import dev.gsfn.row.Shape;
import dev.gsfn.row.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes of version 2, whose images are arrays of {@code {name, type, value}}. It belongs to one thread. */
final class Version2 {
    static final Member ACTION = new Member("action");
    private static final Member COLUMNS = new Member("columns");
    private static final Member IDENTITY = new Member("identity");
    private static final Member KEY = new Member("pk");
    private static final Member VALUE = new Member("value");

    private final TableMembers tables;
    private final Memo<Table, SpanMemo<Form>> forms = new Memo<>(table -> new SpanMemo<>());
    private final Keys keys = new Keys();

    /** A heading, and what it makes of each output shape. */
    private static final class Form {
        final Heading heading;
        final Memo<Shape, Literal[]> openings;
        final Memo<Shape, Literal> keyLists;

        Form(Heading heading) {
            this.heading = heading;
            openings = new Memo<>(
                    shape -> shape.columns().stream().map(this::opening).toArray(Literal[]::new));
            keyLists = new Memo<>(shape -> Literal.of(out -> PlainValues.write(
                    shape.columns().stream().map(heading::describe).toList(), out)));
        }

        private Literal opening(Column column) {
            return Literal.of(out -> {
                PlainValues.write(heading.describe(column), out);
                out.setSize(out.size() - 1);
                out.raw(',').raw(Literal.name(VALUE.name()));
            });
        }

        void write(Row row, JsonWriter out) {
            Literal[] opening = openings.get(row.shape());
            RowWriter writer = heading.writerOf(row.shape());
            out.raw('[');
            for (int index = 0; index < opening.length; index++) {
                if (writer.writes(row, index)) {
                    writer.writeValue(row, index, out.raw(opening[index]));
                    out.raw('}').raw(',');
                }
            }
            out.close(']');
        }
    }

    Version2(TableMembers tables) {
        this.tables = tables;
    }

    /** Whether this is a transaction's mark or a logical message. */
    static boolean isNotAboutRows(JsonObject value) {
        int action = value.letter(ACTION);
        return (action == 'B' || action == 'C' || action == 'M') && !value.has(COLUMNS) && !value.has(IDENTITY);
    }

    Event read(Op op, JsonObject value, Change.Origin origin) {
        Table table = tables.read(value);
        JsonArray columns = value.array(COLUMNS);
        JsonArray identity = value.array(IDENTITY);
        int[] after = valuesOf(columns);
        int[] before = valuesOf(identity);
        SpanMemo<Form> memo = forms.get(table).with(value, KEY);
        addAllButValues(columns, after, memo);
        addAllButValues(identity, before, memo);
        Form form = memo.get(() -> new Form(new Heading(
                table,
                describe(value, COLUMNS),
                describe(value, IDENTITY),
                TableMembers.keyIn(describe(value, KEY).stream()
                        .map(column -> column.get(Heading.NAME))
                        .toList()))));
        Change change = form.heading.change(op, value.bytes(), before, after, origin);
        return new OneChange(
                change,
                value,
                (result, out) -> edit(value, form, change, result).write(out));
    }

    private static int @Nullable [] valuesOf(@Nullable JsonArray image) {
        if (image == null) {
            return null;
        }
        int[] spans = new int[2 * image.size()];
        for (int index = 0; index < image.size(); index++) {
            JsonObject column = image.object(index);
            int value = column == null ? -1 : column.indexOf(VALUE);
            if (column == null || value < 0) {
                throw new EventFailure("each column must be an object with a \"name\" and a \"value\"");
            }
            spans[2 * index] = column.start(value);
            spans[2 * index + 1] = column.end(value);
        }
        return spans;
    }

    private static void addAllButValues(@Nullable JsonArray image, int @Nullable [] values, SpanMemo<Form> memo) {
        if (image == null || values == null) {
            memo.with(Literal.NULL);
            return;
        }
        int from = image.start();
        for (int at = 0; at < values.length; at += 2) {
            memo.with(image.bytes(), from, values[at]);
            from = values[at + 1];
        }
        memo.with(image.bytes(), from, image.end());
    }

    private static List<Map<String, @Nullable Object>> describe(JsonObject value, Member member) {
        List<Map<String, @Nullable Object>> columns = new ArrayList<>();
        JsonArray image = value.array(member);
        for (int index = 0; image != null && index < image.size(); index++) {
            JsonObject column = image.object(index);
            Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
            for (int attribute = 0; column != null && attribute < column.size(); attribute++) {
                if (attribute != column.indexOf(VALUE)) {
                    attributes.put(column.layout().names().get(attribute), column.value(attribute));
                }
            }
            columns.add(attributes);
        }
        return columns;
    }

    private Edit edit(JsonObject value, Form form, Change source, Change result) {
        Edit edit = tables.retarget(value, source.table(), result.table());
        if (result.op() != source.op()) {
            edit.setText(ACTION, Letters.of(result.op()));
        }
        editImage(COLUMNS, result.after(), form, edit);
        editImage(IDENTITY, Heading.identityOf(result, keys), form, edit);
        Shape key = form.heading.keyOf(result, keys);
        if (key != null) {
            edit.replace(KEY, out -> out.raw(form.keyLists.get(key)));
        } else if (source.table().key() != null) {
            edit.remove(KEY);
        }
        return edit;
    }

    private static void editImage(Member member, @Nullable Row image, Form form, Edit edit) {
        if (image == null) {
            edit.remove(member);
        } else {
            edit.set(member, out -> form.write(image, out));
        }
    }
}
