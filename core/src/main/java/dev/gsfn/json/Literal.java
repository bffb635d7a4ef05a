package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.Consumer;

/** A piece of JSON that is written often, encoded once. */
public final class Literal {
    public static final Literal NULL = of("null");

    static final Literal NOTHING = of("");

    final byte[] padded;
    final int length;
    final long firstWord;
    final long secondWord;
    private final long firstMask;
    private final long secondMask;

    private Literal(byte[] json) {
        padded = JsonScanner.padded(json);
        length = json.length;
        firstWord = Words.get(padded, 0);
        secondWord = Words.get(padded, Long.BYTES);
        firstMask = Words.mask(length);
        secondMask = Words.mask(length - Long.BYTES);
    }

    /** Text that is already JSON, or a part of it. */
    public static Literal of(String json) {
        return new Literal(json.getBytes(UTF_8));
    }

    /** Whatever the action writes. */
    public static Literal of(Consumer<JsonWriter> action) {
        JsonWriter out = new JsonWriter();
        action.accept(out);
        return new Literal(out.toByteArray());
    }

    public static Literal string(String text) {
        return of(out -> out.string(text));
    }

    /** A name in quotes, and its colon. */
    public static Literal name(String name) {
        return of(out -> out.string(name).raw(':'));
    }

    /** Whether a span holds exactly these bytes. */
    public boolean isAt(byte[] bytes, int start, int end) {
        return end - start == length && Arrays.equals(padded, 0, length, bytes, start, end);
    }

    /** Whether the bytes between two values are a comma and this name. Only a short name is ever said to be. */
    public boolean isAfterComma(byte[] bytes, int start, int end) {
        return end - start == length + 1
                && length <= 2 * Long.BYTES
                && (((Words.get(bytes, start + 1) & firstMask) ^ firstWord)
                                | ((Words.get(bytes, start + 1 + Long.BYTES) & secondMask) ^ secondWord))
                        == 0;
    }

    public int length() {
        return length;
    }
}
