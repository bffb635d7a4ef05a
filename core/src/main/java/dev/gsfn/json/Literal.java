package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.cache.Weighed;
import java.util.function.Consumer;

/** A piece of JSON that is written often, encoded once. */
public final class Literal extends BytePattern implements Weighed {
    public static final Literal NULL = of("null");

    static final Literal NOTHING = of("");

    private Literal(byte[] json) {
        super(json);
    }

    /** Text that is already JSON, or a part of it. */
    public static Literal of(String json) {
        return new Literal(json.getBytes(UTF_8));
    }

    /** Returns the bytes that the action writes. */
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
        return end - start == length && startsAt(bytes, start);
    }

    /** Whether the bytes between two values are a comma and this name. */
    public boolean isAfterComma(byte[] bytes, int start, int end) {
        return isAt(bytes, start + 1, end);
    }

    /** Copies it to a position that has room for its padding too, and returns its end. */
    int copyTo(byte[] target, int at) {
        if (length > SHORT) {
            System.arraycopy(padded, 0, target, at, length);
        } else {
            // Copying two longs is faster than calling arraycopy.
            LongWords.set(target, at, firstWord);
            LongWords.set(target, at + Long.BYTES, secondWord);
        }
        return at + length;
    }

    @Override
    public long weight() {
        return padded.length;
    }

    public int length() {
        return length;
    }
}
