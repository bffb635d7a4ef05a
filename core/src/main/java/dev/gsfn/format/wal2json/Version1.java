package dev.gsfn.format.wal2json;

import dev.gsfn.format.Images;
import dev.gsfn.format.common.OneChange;
import dev.gsfn.format.common.TableMembers;
import dev.gsfn.json.Edit;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.Literal;
import dev.gsfn.json.Member;
import dev.gsfn.json.SpanMemo;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Change;
import dev.gsfn.row.Keys;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Op;
import dev.gsfn.row.Projection;
import dev.gsfn.row.Row;
import dev.gsfn.row.Shape;
import dev.gsfn.row.Table;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The elements of a version 1 transaction. It belongs to one thread. */
final class Version1 {
    private static final Member KIND = new Member("kind");
    private static final Member IDENTITY = new Member("oldkeys");
    private static final Member KEY = new Member("pk");
    private static final Map<String, Op> OPS =
            Map.of("insert", Op.INSERT, "update", Op.UPDATE, "delete", Op.DELETE, "truncate", Op.TRUNCATE);

    private final TableMembers tables;
    private final Memo<Table, SpanMemo<Form>> forms = new Memo<>(table -> new SpanMemo<>());
    private final Keys keys = new Keys();
    private final Memo<Shape, Memo<BitSet, Projection>> carried = new Memo<>(
            shape -> new Memo<>(kept -> new Projection(shape, kept.stream().toArray())));

    /** A heading, and what it makes of each output shape. */
    private static final class Form {
        final Heading heading;
        final Memo<Shape, @Nullable Literal[]> columns;
        final Memo<Shape, @Nullable Literal[]> identity;
        final Memo<Shape, @Nullable Literal[]> key;

        Form(Heading heading) {
            this.heading = heading;
            columns = new Memo<>(shape -> ParallelArrays.COLUMNS.arraysFor(shape, heading));
            identity = new Memo<>(shape -> ParallelArrays.IDENTITY.arraysFor(shape, heading));
            key = new Memo<>(shape -> ParallelArrays.KEY.arraysFor(shape, heading));
        }

        Edit.Value values(Row row) {
            return out -> heading.writerOf(row.shape()).writeArray(row, out);
        }
    }

    Version1(TableMembers tables) {
        this.tables = tables;
    }

    /** The element's change, or null for a logical message. */
    @Nullable
    OneChange read(@Nullable JsonObject element, Change.Origin origin) {
        String kind = String.valueOf(element == null ? null : element.text(KIND));
        int[] after = ParallelArrays.COLUMNS.valuesIn(element);
        if (kind.equals("message") && after == null) {
            return null;
        }
        Op op = OPS.get(kind);
        if (element == null || op == null) {
            throw new EventFailure("a change's \"kind\" must be insert, update, delete or message");
        }
        Table table = tables.read(element);
        JsonObject identity = Images.at(element, IDENTITY);
        int[] before = ParallelArrays.IDENTITY.valuesIn(identity);
        SpanMemo<Form> memo = forms.get(table).with(element, KEY);
        ParallelArrays.COLUMNS.addAllButValues(element, memo);
        ParallelArrays.IDENTITY.addAllButValues(identity, memo);
        Form form = memo.get(() -> new Form(new Heading(
                table,
                ParallelArrays.COLUMNS.describe(element),
                ParallelArrays.IDENTITY.describe(identity),
                TableMembers.keyIn(ParallelArrays.KEY.describe(element.object(KEY)).stream()
                        .map(column -> column.get(Heading.NAME))
                        .toList()))));
        Change change = form.heading.change(op, element.bytes(), before, after, origin);
        return new OneChange(
                change,
                element,
                (result, out) -> edit(element, form, change, result).write(out));
    }

    private Edit edit(JsonObject element, Form form, Change source, Change result) {
        Edit edit = tables.retarget(element, source.table(), result.table());
        if (result.op() != source.op()) {
            edit.setText(KIND, result.op().toString());
        }
        Row after = carried(result.after());
        ParallelArrays.COLUMNS.edit(
                after == null ? null : form.columns.get(after.shape()),
                after == null ? null : form.values(after),
                edit);
        Row identity = carried(Heading.identityOf(result, keys));
        if (identity == null) {
            edit.remove(IDENTITY);
        } else {
            edit.set(
                    IDENTITY,
                    out -> ParallelArrays.IDENTITY.write(
                            form.identity.get(identity.shape()), form.values(identity), out));
        }
        Shape key = form.heading.keyOf(result, keys);
        if (key != null) {
            edit.replace(KEY, out -> ParallelArrays.KEY.write(form.key.get(key), null, out));
        } else if (source.table().key() != null) {
            edit.remove(KEY);
        }
        return edit;
    }

    /** The row less its untouched columns. */
    private @Nullable Row carried(@Nullable Row row) {
        if (row == null || row.firstUnsent() < 0) {
            return row;
        }
        BitSet kept = new BitSet();
        for (int index = 0; index < row.size(); index++) {
            kept.set(index, row.carries(index));
        }
        return carried.get(row.shape()).get(kept).apply(row);
    }
}
