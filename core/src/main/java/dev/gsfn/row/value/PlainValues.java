package dev.gsfn.row.value;

import dev.gsfn.json.JsonScanner;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Literal;
import dev.gsfn.json.Numbers;
import dev.gsfn.problem.EventFailure;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes any value that a column can hold as JSON, the way {@code plain} spells it. */
public final class PlainValues {
    private PlainValues() {}

    public static String toJson(@Nullable Object value) {
        JsonWriter out = new JsonWriter();
        write(value, out);
        return out.toString();
    }

    public static void write(@Nullable Object value, JsonWriter out) {
        write(value, out, 0);
    }

    private static void write(@Nullable Object value, JsonWriter out, int depth) {
        if (value instanceof String text) {
            out.string(text);
        } else if (value == null) {
            out.raw(Literal.NULL);
        } else if (value instanceof BigDecimal decimal && isShort(decimal)) {
            out.number(decimal.scaleByPowerOfTen(decimal.scale()).longValue(), decimal.scale());
        } else if (value instanceof Long || value instanceof Integer) {
            out.number(((Number) value).longValue());
        } else if (value instanceof Number || value instanceof Boolean) {
            String text = PlainText.format(value);
            boolean finite = !(value instanceof Double || value instanceof Float)
                    || Double.isFinite(((Number) value).doubleValue());
            out.raw(finite ? text : '"' + text + '"');
        } else if (IsoText.covers(value)) {
            byte[] room = out.raw('"').reserve(IsoText.LONGEST);
            out.setSize(IsoText.write(value, room, out.size()));
            out.raw('"');
        } else if (value instanceof byte[] bytes) {
            out.base64(bytes, 0, bytes.length);
        } else if (value instanceof Unrepresentable) {
            out.string(PlainText.format(value));
        } else {
            writeNested(value, out, depth + 1);
        }
    }

    private static boolean isShort(BigDecimal decimal) {
        return decimal.scale() >= 0 && Math.max(decimal.scale(), decimal.precision()) <= Numbers.DIGITS_THAT_FIT_A_LONG;
    }

    private static void writeNested(Object value, JsonWriter out, int depth) {
        if (depth > JsonScanner.DEEPEST) {
            throw JsonScanner.tooDeep();
        }
        if (value instanceof Map<?, ?> members) {
            out.raw('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                write(
                        member.getValue(),
                        out.string(String.valueOf(member.getKey())).raw(':'),
                        depth);
                out.raw(',');
            }
            out.close('}');
        } else if (value instanceof Collection<?> elements) {
            out.raw('[');
            for (Object element : elements) {
                write(element, out, depth);
                out.raw(',');
            }
            out.close(']');
        } else {
            throw unsupported(value);
        }
    }

    public static EventFailure unsupported(Object value) {
        return new EventFailure("a column cannot hold a " + value.getClass().getTypeName()
                + "; use text, a number, a boolean, bytes, a java.time date or time, a List or a Map");
    }
}
