package dev.gsfn.format.debezium;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.format.debezium.encoding.BinaryText;
import dev.gsfn.json.JsonObject;
import dev.gsfn.row.BoundedCache;
import dev.gsfn.row.Column;
import dev.gsfn.row.Connector;
import dev.gsfn.row.Connector.BinaryMode;
import dev.gsfn.row.Projection;
import dev.gsfn.row.Row;
import dev.gsfn.row.RowBuilder;
import dev.gsfn.row.Shape;
import dev.gsfn.row.value.Kind;
import dev.gsfn.row.value.PlainValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Recognises what Debezium sends in place of a large value that an update left unchanged. It belongs to one thread. */
public final class Placeholders {
    private static final String HEX_PREFIX = "hex:";
    private static final int UUID_LENGTH = 36;

    /** A placeholder this long cannot be a real value by chance, so it is recognised in every binary mode. */
    private static final int UNMISTAKABLE = 8;

    private final byte[] bytes;
    private final @Nullable BinaryMode mode;
    private final String text;
    private final String json;

    /** The placeholder as each type of column has it. */
    private final Set<Object> forms = new HashSet<>();

    /** Maps the first character of a placeholder's form to its second: -1 if there are several, and 0 if none. */
    private final int[] secondByFirst = new int[128];

    private final int shortest;
    private final int longest;

    private final BoundedCache<Shape, BoundedCache<List<Integer>, Projection>> projections =
            new BoundedCache<>(shape -> new BoundedCache<>(kept ->
                    new Projection(shape, kept.stream().mapToInt(index -> index).toArray())));

    public Placeholders(Connector settings) {
        String stated = settings.placeholder();
        bytes = stated.startsWith(HEX_PREFIX)
                ? HexFormat.of().parseHex(stated.substring(HEX_PREFIX.length()))
                : stated.getBytes(UTF_8);
        mode = settings.binary();
        text = new String(bytes, UTF_8);
        json = PlainValues.toJson(Map.of(text, text));
        addText(text);
        addText(json);
        for (BinaryMode each : BinaryMode.values()) {
            if (bytes.length >= UNMISTAKABLE || each == (mode == null ? BinaryMode.BYTES : mode)) {
                addText(BinaryText.spell(bytes, each));
            }
        }
        List<Long> numbers = new ArrayList<>();
        for (byte each : bytes) {
            numbers.add((long) each);
        }
        forms.add(numbers);
        forms.add(Map.of(text, text));
        shortest = text.length();
        longest = Math.max(UUID_LENGTH, 6 * bytes.length) + 16;
    }

    private void addText(String form) {
        forms.add(form);
        forms.add(List.of(form));
        char first = form.charAt(0);
        if (first < secondByFirst.length) {
            int second = form.length() > 1 && Character.isLetterOrDigit(form.charAt(1)) && form.charAt(1) < 128
                    ? form.charAt(1)
                    : -1;
            secondByFirst[first] = secondByFirst[first] == 0 || secondByFirst[first] == second ? second : -1;
        }
    }

    /** No placeholder has more characters, bytes or elements. */
    public int longest() {
        return longest;
    }

    public boolean is(@Nullable Object wire) {
        if (wire instanceof String string) {
            return string.length() >= shortest
                    && string.length() <= longest
                    && mayStartWith(string.charAt(0), string.length() > 1 ? string.charAt(1) : 0)
                    && forms.contains(wire);
        }
        if (wire instanceof List<?> list
                && list.size() == 1
                && list.get(0) instanceof String only
                && only.length() == UUID_LENGTH
                && only.equals(UUID.nameUUIDFromBytes(bytes).toString())) {
            return true;
        }
        return wire != null && forms.contains(wire);
    }

    /** An image as a row, in which each placeholder is marked as unsent. */
    Row read(Shape shape, JsonObject image) {
        Row row = Row.of(shape, image);
        for (int index = 0; index < image.size(); index++) {
            int length = image.end(index) - image.start(index) - 2;
            if (length >= shortest
                    && length <= longest
                    && mayBe(image.bytes(), image.start(index))
                    && mayStandIn(shape.column(index))
                    && is(image.value(index))) {
                row = RowBuilder.from(row, shape).unsent(index).build();
            }
        }
        return row;
    }

    /** The bytes of a short placeholder may also be those of a decimal or a bit field. */
    public static boolean mayStandIn(Column column) {
        return !column.type().kind().isNumber();
    }

    /** A quick test that avoids decoding nearly every ordinary string of a placeholder's length. */
    private boolean mayBe(byte[] event, int start) {
        return event[start] != '"'
                || event[start + 1] == '\\'
                || mayStartWith(event[start + 1] & 0xff, event[start + 2]);
    }

    private boolean mayStartWith(int first, int second) {
        return first >= secondByFirst.length
                ? text.charAt(0) >= secondByFirst.length
                : secondByFirst[first] < 0 || secondByFirst[first] == second;
    }

    /** Removes the unsent columns, except those whose placeholder still fits the column's type. */
    public Row withoutUntouched(Row row) {
        if (row.firstUnsent() < 0) {
            return row;
        }
        List<Integer> kept = new ArrayList<>();
        for (int index = 0; index < row.size(); index++) {
            if (!row.isUnsent(index) || fits(row.wire(index), row.shape().column(index))) {
                kept.add(index);
            }
        }
        return projections.get(row.shape()).get(kept).apply(row);
    }

    private boolean fits(@Nullable Object wire, Column column) {
        if (!is(wire)) {
            return false;
        }
        Kind kind = column.type().kind();
        if (!column.isComputed() || (kind == Kind.UNKNOWN && column.keepsType())) {
            return true;
        }
        if (kind == Kind.BYTES) {
            // In hexadecimal mode, PostgreSQL's connector sends the placeholder's own text.
            return BinaryText.spell(bytes, mode).equals(wire) || (mode == BinaryMode.HEX && text.equals(wire));
        }
        return kind.isText() && (text.equals(wire) || json.equals(wire));
    }
}
