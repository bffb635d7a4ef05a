package dev.gsfn.row;

import static java.util.Objects.requireNonNull;

import dev.gsfn.json.JsonContainer;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.json.JsonValues;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.PathEditor;
import dev.gsfn.json.Search;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.value.Encoding;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One image of a row. Each column of its shape holds a span of the event's bytes, a Java value, or a mark that the
 * source did not send it. A column that the shape lacks is absent.
 *
 * <p>Spans are decoded on demand, and are valid only as long as the event's bytes are. Use {@link #detached} to keep a
 * row longer. If the event is Java objects instead of bytes, a span's start is an index into its {@link Cells}.
 */
public final class Row {
    /** What a slot holds in the place of a value. */
    enum Mark {
        NULL,
        UNSENT
    }

    static final byte[] NO_BYTES = {};

    final Shape shape;
    final byte[] bytes;
    final @Nullable Cells cells;

    /** The start and the end of each column's span; an end of 0 means that it has none. */
    final int[] spans;

    /** Values that override the spans. Where an element or the whole array is null, the span applies. */
    final @Nullable Object @Nullable [] values;

    Row(Shape shape, byte[] bytes, @Nullable Cells cells, int[] spans, @Nullable Object @Nullable [] values) {
        this.shape = shape;
        this.bytes = bytes;
        this.cells = cells;
        this.spans = spans;
        this.values = values;
    }

    /** Creates a row over scanned bytes. {@code spans} holds each column's start and end in turn. */
    public static Row of(Shape shape, byte[] bytes, int[] spans) {
        return new Row(shape, bytes, null, spans, null);
    }

    /** Creates a row over cells. {@code spans} holds each column's cell index and then any positive number. */
    public static Row of(Shape shape, Cells cells, int[] spans) {
        return new Row(shape, NO_BYTES, cells, spans, null);
    }

    public static Row of(Shape shape, JsonContainer values) {
        return of(shape, values.bytes(), values.spans());
    }

    public Shape shape() {
        return shape;
    }

    public int size() {
        return shape.size();
    }

    /** The same values under other names or encodings. */
    public Row as(Shape sameSize) {
        return sameSize == shape ? this : new Row(sameSize, bytes, cells, spans, values);
    }

    /** The decoded value; null for an unsent one. */
    public @Nullable Object get(int index) {
        Object held = held(index);
        if (held != null) {
            return held instanceof Mark ? null : held instanceof EditedJson edited ? decode(edited, index) : held;
        }
        int start = spans[2 * index];
        Encoding encoding = shape.column(index).encoding();
        try {
            if (cells != null) {
                return cells.decode(start, encoding);
            }
            return decode(encoding, start, spans[2 * index + 1]);
        } catch (EventFailure failure) {
            throw failure.within("column " + shape.column(index).name());
        }
    }

    private @Nullable Object decode(EditedJson edited, int index) {
        Object wire = edited.wire();
        return wire == null ? null : shape.column(index).encoding().decode(wire);
    }

    /** Whether a column is an object or an array in the event's bytes. */
    public boolean isNested(int index) {
        return held(index) == null && cells == null && (bytes[start(index)] == '{' || bytes[start(index)] == '[');
    }

    /** Writes a column that {@link #isNested} through an editor. */
    public void edit(int index, PathEditor editor, JsonWriter out) {
        editor.edit(bytes, start(index), out);
    }

    /** Each JSON type has its own call site, which sees few encodings, so that the JIT can inline them all. */
    private @Nullable Object decode(Encoding encoding, int start, int end) {
        return switch (bytes[start]) {
            case '"' -> encoding.decodeString(bytes, start, end);
            case 'n' -> null;
            case '-' -> negative(encoding.decode(requireNonNull(JsonValues.read(bytes, start, end))));
            default -> encoding.decode(requireNonNull(JsonValues.read(bytes, start, end)));
        };
    }

    /** Restores a negative zero, which the Long or BigDecimal in between cannot represent. */
    private static Object negative(Object decoded) {
        if (decoded instanceof Double number && number == 0) {
            return -0.0;
        }
        return decoded instanceof Float number && number == 0 ? (Object) (-0.0f) : decoded;
    }

    public boolean isNull(int index) {
        Object held = held(index);
        if (held != null) {
            return held == Mark.NULL;
        }
        return cells == null ? bytes[start(index)] == 'n' : cells.get(start(index)) == null;
    }

    public boolean isUnsent(int index) {
        return held(index) == Mark.UNSENT;
    }

    /** The first unsent column, or -1. */
    public int firstUnsent() {
        for (int index = 0; values != null && index < values.length; index++) {
            if (values[index] == Mark.UNSENT) {
                return index;
            }
        }
        return -1;
    }

    /** The failure of a rule that cannot do without an unsent column. */
    public EventFailure neededButUnsent(int index) {
        return neededButUnsent(shape.column(index).name());
    }

    public static EventFailure neededButUnsent(String column) {
        return new EventFailure("the value of " + column + " is needed, but the source left it out as unchanged;"
                + " have it send whole images (REPLICA IDENTITY FULL in PostgreSQL, binlog_row_image=FULL in MySQL) or, if"
                + " Maxwell leaves out nulls, set `output_nulls: false` under `connector` in gsfn.yaml");
    }

    /** Whether the row has a value or a null at this index, which may be -1. */
    public boolean carries(int index) {
        return index >= 0 && !isUnsent(index);
    }

    /** Whether two carried columns hold the same value. */
    public boolean sameValue(int index, Row other, int otherIndex) {
        return (held(index) == null && other.held(otherIndex) == null && sameSpan(index, other, otherIndex))
                || Objects.deepEquals(get(index), other.get(otherIndex));
    }

    /** Whether another row of this shape has the same bytes or cells at these positions, which may be -1. */
    public boolean hasSpansOf(Row other, int[] positions) {
        for (int index : positions) {
            if (index >= 0 && (held(index) != null || other.held(index) != null || !sameSpan(index, other, index))) {
                return false;
            }
        }
        return true;
    }

    private boolean sameSpan(int index, Row other, int otherIndex) {
        return cells != null
                ? Objects.equals(cell(index), other.cell(otherIndex))
                : Search.areEqual(
                        bytes, start(index), end(index), other.bytes, other.start(otherIndex), other.end(otherIndex));
    }

    /** Whether the column still holds what the event has there, even if that is a placeholder. */
    public boolean isAsSent(int index) {
        return held(index) == null || (isUnsent(index) && end(index) > 0);
    }

    /** What the event's cell holds for this column, or for the one that it replaced; null if there is no such cell. */
    public @Nullable Object cell(int index) {
        return cells == null || end(index) == 0 ? null : cells.get(start(index));
    }

    /**
     * Whether two sent columns would be written identically. Unlike {@link #sameValue}, it compares spans undecoded.
     */
    public boolean sameSpelling(int index, Row other, int otherIndex) {
        return (held(index) == null && other.held(otherIndex) == null)
                ? sameSpan(index, other, otherIndex)
                : sameValue(index, other, otherIndex);
    }

    /** Whether this is a null that the source meant by leaving the column out. */
    public boolean isImpliedNull(int index) {
        return held(index) == Mark.NULL
                && end(index) == 0
                && !shape.column(index).isComputed();
    }

    /** The column's JSON as the event has it, a placeholder included; any other value is given as it is. */
    public @Nullable Object wire(int index) {
        if (!isAsSent(index)) {
            return get(index);
        }
        return cells == null ? JsonValues.read(bytes, start(index), end(index)) : cells.wire(start(index));
    }

    /** A copy that outlives the event's bytes. */
    public Row detached() {
        if (cells != null) {
            return this;
        }
        JsonWriter copy = new JsonWriter();
        int[] moved = new int[spans.length];
        for (int index = 0; index < size(); index++) {
            if (end(index) > 0) {
                moved[2 * index] = copy.size();
                moved[2 * index + 1] = copy.raw(bytes, start(index), end(index)).size();
            }
        }
        return new Row(shape, JsonScanner.padded(copy.toByteArray()), null, moved, values);
    }

    @Nullable
    Object held(int index) {
        return values == null ? null : values[index];
    }

    int start(int index) {
        return spans[2 * index];
    }

    int end(int index) {
        return spans[2 * index + 1];
    }
}
