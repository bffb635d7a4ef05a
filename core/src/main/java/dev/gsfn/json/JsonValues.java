package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gsfn.problem.EventFailure;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes spans that a scanner has checked: String, Long (BigDecimal if larger), BigDecimal, Boolean, List or Map. */
public final class JsonValues {

    private final byte[] bytes;
    private int at;

    private JsonValues(byte[] bytes, int at) {
        this.bytes = bytes;
        this.at = at;
    }

    /** Checks and decodes a whole JSON text. One that is malformed is an {@link EventFailure}. */
    public static @Nullable Object parse(String json) {
        byte[] bytes = JsonScanner.padded(json.getBytes(UTF_8));
        int start = Whitespace.skip(bytes, 0);
        int end = new JsonScanner().skip(bytes, start);
        if (Whitespace.skip(bytes, end) != bytes.length - JsonScanner.PADDING) {
            throw new EventFailure("not valid JSON: more text follows the value");
        }
        return read(bytes, start, end);
    }

    public static @Nullable Object read(byte[] bytes, int start, int end) {
        return switch (bytes[start]) {
            case '"' -> text(bytes, start, end);
            case 'n' -> null;
            case 't' -> true;
            case 'f' -> false;
            case '{', '[' -> new JsonValues(bytes, start).next();
            default -> number(bytes, start, end);
        };
    }

    public static String text(byte[] bytes, int start, int end) {
        int last = end - 1;
        int plainUntil = Scalars.endOfSimpleText(bytes, start + 1);
        if (plainUntil == last) {
            return ascii(bytes, start + 1, last);
        }
        String text = new String(bytes, start + 1, last - start - 1, UTF_8);
        return text.indexOf('\\') < 0 ? text : unescape(text);
    }

    /** The constructors that take a charset are too large to be inlined, and take twice as long for short text. */
    @SuppressWarnings("deprecation")
    private static String ascii(byte[] bytes, int start, int end) {
        return new String(bytes, 0, start, end - start);
    }

    /** The UTF-8 of a string that holds JSON, followed by at least the scanner's padding. */
    public static byte[] paddedText(JsonContainer container, int index) {
        byte[] bytes = container.bytes();
        int last = container.end(index) - 1;
        byte[] text = new byte[last - container.start(index) + JsonScanner.PADDING];
        int size = 0;
        int at = container.start(index) + 1;
        while (at < last) {
            long word = LongWords.get(bytes, at);
            LongWords.set(text, size, word);
            int plain = LongWords.firstOf(LongWords.equal(word, '\\'));
            size += plain;
            at += plain;
            if (plain < Long.BYTES && at < last) {
                byte escaped = bytes[at + 1];
                if (escaped != '"' && escaped != '\\') {
                    return JsonScanner.padded(
                            text(bytes, container.start(index), last + 1).getBytes(UTF_8));
                }
                text[size++] = escaped;
                at += 2;
            }
        }
        // The last word may have reached past the string.
        Arrays.fill(text, size - (at - last), text.length, (byte) 0);
        return text;
    }

    private static String unescape(String escaped) {
        char[] text = escaped.toCharArray();
        int size = 0;
        int at = 0;
        while (at < text.length) {
            char next = text[at++];
            if (next == '\\') {
                next = text[at++];
                if (next == 'u') {
                    next = (char) HexFormat.fromHexDigits(escaped, at, at + 4);
                    at += 4;
                } else {
                    next = "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(next));
                }
            }
            text[size++] = next;
        }
        return new String(text, 0, size);
    }

    private static Object number(byte[] bytes, int start, int end) {
        boolean negative = bytes[start] == '-';
        int firstDigit = negative ? start + 1 : start;
        if (end - firstDigit > Numbers.DIGITS_THAT_FIT_A_LONG) {
            return longNumber(bytes, start, end);
        }
        long digits = 0;
        int scale = 0;
        int at = firstDigit;
        // Whole numbers, and the part before a point, are read up to eight digits at a time.
        for (int count = Long.BYTES; count == Long.BYTES && at < end; at += count) {
            long word = LongWords.get(bytes, at);
            count = Math.min(LongWords.firstOf(Scalars.notDigits(word)), end - at);
            digits = Digits.append(digits, word, count);
        }
        for (; at < end; at++) {
            int digit = bytes[at] - '0';
            if (bytes[at] == '.') {
                scale = end - at - 1;
            } else if (digit > 9) {
                return longNumber(bytes, start, end);
            } else {
                digits = digits * 10 + digit;
            }
        }
        long signed = negative ? -digits : digits;
        return scale == 0 ? (Object) signed : BigDecimal.valueOf(signed, scale);
    }

    private static Object longNumber(byte[] bytes, int start, int end) {
        try {
            return Numbers.narrow(Numbers.parse(new String(bytes, start, end - start, ISO_8859_1)));
        } catch (NumberFormatException exponentOverflow) {
            throw Numbers.tooManyDigits();
        }
    }

    /** Reads the value at the cursor, and skips the white space around it. */
    private @Nullable Object next() {
        int start = Whitespace.skip(bytes, at);
        Object value;
        if (bytes[start] == '{') {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (boolean more = open(start); more; more = bytes[at++] == ',') {
                String name = (String) requireNonNull(next());
                at++;
                members.put(name, next());
            }
            value = members;
        } else if (bytes[start] == '[') {
            List<@Nullable Object> elements = new ArrayList<>();
            for (boolean more = open(start); more; more = bytes[at++] == ',') {
                elements.add(next());
            }
            value = elements;
        } else {
            at = Scalars.end(bytes, start);
            value = read(bytes, start, at);
        }
        at = Whitespace.skip(bytes, at);
        return value;
    }

    /** Enters a container, and returns whether it has any entries. An empty one is skipped whole. */
    private boolean open(int start) {
        at = Whitespace.skip(bytes, start + 1);
        boolean empty = bytes[at] == '}' || bytes[at] == ']';
        at += empty ? 1 : 0;
        return !empty;
    }
}
