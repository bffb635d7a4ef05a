package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A growing buffer of UTF-8 JSON. The caller writes the punctuation. */
public final class JsonWriter {
    private static final int LONGEST_CHARACTER = 6;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final HexFormat HEX = HexFormat.of();

    private byte[] bytes;
    private int size;

    public JsonWriter() {
        this(64);
    }

    public JsonWriter(int capacity) {
        bytes = new byte[capacity];
    }

    /** Writes into this buffer from its start, for as long as it is large enough. */
    public JsonWriter(byte[] buffer) {
        bytes = buffer;
    }

    public int size() {
        return size;
    }

    /** Moves the end: back to drop what was written, or forward over bytes put into the space from {@link #reserve}. */
    public void setSize(int size) {
        this.size = size;
    }

    /** The buffer, with room for this many more bytes. It is valid until the next write. */
    public byte[] reserve(int count) {
        if (count > bytes.length - size) {
            grow(count);
        }
        return bytes;
    }

    private void grow(int count) {
        // Always growing by at least half keeps the total copying linear in the size.
        int ample = (int) Math.min(bytes.length * 3L / 2, LONGEST_ARRAY);
        bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), ample));
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }

    public JsonWriter raw(char ascii) {
        reserve(1)[size++] = (byte) ascii;
        return this;
    }

    public JsonWriter raw(Literal literal) {
        size = literal.copyTo(reserve(literal.padded.length), size);
        return this;
    }

    /**
     * Writes a name, a span of bytes that are padded as for the scanner, and a comma. Most names and values are short,
     * and copying two words of each costs less than a call to arraycopy.
     */
    public void member(Literal name, byte[] source, int start, int end) {
        int length = end - start;
        if (name.length > BytePattern.SHORT || length > BytePattern.SHORT) {
            raw(name).raw(source, start, end).raw(',');
            return;
        }
        byte[] target = reserve(2 * BytePattern.SHORT + 1);
        int at = size;
        LongWords.set(target, at, name.firstWord);
        LongWords.set(target, at + Long.BYTES, name.secondWord);
        at += name.length;
        LongWords.set(target, at, LongWords.get(source, start));
        LongWords.set(target, at + Long.BYTES, LongWords.get(source, start + Long.BYTES));
        target[at + length] = ',';
        size = at + length + 1;
    }

    public void number(long value) {
        size = Digits.write(value, reserve(Digits.ROOM), size);
    }

    /** Writes the decimal that has these digits, the last {@code scale} of them after the point. Both fit a long. */
    public void number(long unscaled, int scale) {
        size = Digits.write(unscaled, scale, reserve(2 * Digits.ROOM), size);
    }

    /** Writes bytes as a string of base64. */
    public void base64(byte[] data, int start, int end) {
        raw('"');
        if (end - start <= ShortBase64.MOST_BYTES) {
            size = ShortBase64.write(data, start, end, reserve(Long.BYTES), size);
        } else {
            ByteBuffer text = Base64.getEncoder().encode(ByteBuffer.wrap(data, start, end - start));
            raw(text.array(), 0, text.limit());
        }
        raw('"');
    }

    public JsonWriter raw(byte[] source, int start, int end) {
        int length = end - start;
        System.arraycopy(source, start, reserve(length), size, length);
        size += length;
        return this;
    }

    public JsonWriter raw(JsonContainer container) {
        return raw(container.bytes(), container.start(), container.end());
    }

    /** Copies one value of a container; a missing one is null. */
    public JsonWriter raw(JsonContainer container, int index) {
        return index < 0 ? raw(Literal.NULL) : raw(container.bytes(), container.start(index), container.end(index));
    }

    /** Writes ASCII that needs no quotes or escapes, such as a number. */
    public JsonWriter raw(String ascii) {
        byte[] target = reserve(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            target[size + i] = (byte) ascii.charAt(i);
        }
        size += ascii.length();
        return this;
    }

    /** Ends a list in which a comma follows every item, putting the bracket in the place of the last comma. */
    public JsonWriter close(char bracket) {
        if (bytes[size - 1] == ',') {
            size--;
        }
        return raw(bracket);
    }

    public JsonWriter string(@Nullable String text) {
        if (text == null) {
            return raw(Literal.NULL);
        }
        raw('"');
        int index = copySimple(text, 0);
        while (index < text.length()) {
            int character = text.codePointAt(index);
            character(character);
            index = copySimple(text, index + Character.charCount(character));
        }
        return raw('"');
    }

    /** Writes bytes as a JSON string if they are ASCII that needs no escape, and returns whether it did. */
    boolean simpleString(byte[] text, int start, int end) {
        if (end > text.length - Long.BYTES) {
            return false;
        }
        byte[] target = reserve(end - start + Long.BYTES + 2);
        int shift = size + 1 - start;
        for (int from = start; from < end; from += Long.BYTES) {
            long word = LongWords.get(text, from);
            LongWords.set(target, shift + from, word);
            if (LongWords.firstOf(Scalars.notSimple(word)) < Math.min(end - from, Long.BYTES)) {
                return false;
            }
        }
        target[size] = '"';
        target[shift + end] = '"';
        size = shift + end + 1;
        return true;
    }

    /** Writes UTF-8 bytes as a JSON string. It does not check the UTF-8, since the scanner does that later. */
    public JsonWriter string(byte[] text, int start, int end) {
        raw('"');
        for (int from = copyPlain(text, start, end); from < end; from = copyPlain(text, from + 1, end)) {
            escape((char) text[from]);
        }
        return raw('"');
    }

    /** Copies up to the next byte that needs an escape, a word at a time where it can, and gives its position. */
    private int copyPlain(byte[] text, int start, int end) {
        byte[] target = reserve(end - start + Long.BYTES);
        int shift = size - start;
        int from = start;
        int plain = Long.BYTES;
        while (plain == Long.BYTES && from < end && from <= text.length - Long.BYTES) {
            long word = LongWords.get(text, from);
            LongWords.set(target, shift + from, word);
            long controls = LongWords.equal(word & ~(0x1f * LongWords.ONES), '\0');
            plain = LongWords.firstOf(LongWords.equal(word, '"') | LongWords.equal(word, '\\') | controls);
            from += plain;
        }
        for (; from < end && (text[from] < 0 || isSimple(text[from])); from++) {
            target[shift + from] = text[from];
        }
        from = Math.min(from, end);
        size = shift + from;
        return from;
    }

    /** Copies up to the next character that is not ASCII or needs an escape, and gives its position. */
    private int copySimple(String text, int from) {
        int length = text.length();
        byte[] target = reserve(length - from);
        int shift = size - from;
        int index = from;
        while (index < length && isSimple(text.charAt(index))) {
            target[shift + index] = (byte) text.charAt(index);
            index++;
        }
        size = shift + index;
        return index;
    }

    /** Turns the one line of JSON that was written from this position on into a string that holds it. */
    public void quoteFrom(int start) {
        int length = size - start;
        byte[] json = Arrays.copyOfRange(bytes, start, size + Long.BYTES);
        size = start;
        byte[] target = raw('"').reserve(2 * length + Long.BYTES);
        int at = size;
        int from = 0;
        while (from < length) {
            long word = LongWords.get(json, from);
            LongWords.set(target, at, word);
            int plain = LongWords.firstOf(
                    LongWords.equal(word, '"') | LongWords.equal(word, '\\') | LongWords.equal(word, '\t'));
            at += plain;
            from += plain;
            if (plain < Long.BYTES && from < length) {
                byte special = json[from++];
                target[at++] = '\\';
                target[at++] = special == '\t' ? (byte) 't' : special;
            }
        }
        size = at - (from - length);
        raw('"');
    }

    private static boolean isSimple(int character) {
        return character >= ' ' && character < 0x80 && character != '"' && character != '\\';
    }

    private void character(int character) {
        byte[] target = reserve(LONGEST_CHARACTER);
        if (character < 0x80 || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
            escape((char) character);
        } else {
            int following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
            target[size++] = (byte) ((0xff80 >> following) | (character >> (6 * following)));
            for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
                target[size++] = (byte) (0x80 | ((character >> shift) & 0x3f));
            }
        }
    }

    /** Half a surrogate pair has no UTF-8 form, so it too is escaped. */
    private void escape(char character) {
        if (character == '"' || character == '\\') {
            raw('\\').raw(character);
            return;
        }
        int known = "\b\f\n\r\t".indexOf(character);
        if (known >= 0) {
            raw('\\').raw("bfnrt".charAt(known));
        } else {
            raw('\\').raw('u').raw(HEX.toHexDigits(character));
        }
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
