package dev.gsfn.json;

import static dev.gsfn.json.LongWords.HIGH_BITS;
import static dev.gsfn.json.LongWords.ONES;

import java.util.HexFormat;

/**
 * Finds the end of a string, number or literal, checking its grammar, escapes and UTF-8. No method takes a limit: the
 * zero bytes that pad the input end every token.
 */
public final class Scalars {

    private static final int NULL = 0x6c6c756e;
    private static final int TRUE = 0x65757274;
    private static final int ALSE = 0x65736c61;

    private Scalars() {}

    static int end(byte[] bytes, int at) {
        byte first = bytes[at];
        if (first == '"') {
            return endOfString(bytes, at);
        }
        if (first <= '9') {
            return endOfNumber(bytes, at);
        }
        long word = LongWords.get(bytes, at);
        if ((int) word == NULL || (int) word == TRUE) {
            return at + 4;
        }
        if (first == 'f' && (int) (word >>> 8) == ALSE) {
            return at + 5;
        }
        boolean isSpecial = first == 'N' || first == 'I';
        throw new MalformedJson(
                "expected a value" + (isSpecial ? "; NaN, Infinity and other words need double quotes" : ""),
                bytes,
                at);
    }

    static int endOfString(byte[] bytes, int openingQuote) {
        int at = endOfSimpleText(bytes, openingQuote + 1);
        return bytes[at] == '"' ? at + 1 : endOfRichString(bytes, at);
    }

    /** The position of the next quote, backslash, control character or byte that is not ASCII. */
    public static int endOfSimpleText(byte[] bytes, int from) {
        int at = from;
        while (true) {
            long special = notSimple(LongWords.get(bytes, at));
            if (special != 0) {
                return at + (Long.numberOfTrailingZeros(special) >>> 3);
            }
            at += Long.BYTES;
        }
    }

    /** Marks the first byte of a word that ends simple text. Later bytes may be marked wrongly. */
    static long notSimple(long word) {
        // Flipping one bit puts the quote just above the control characters, so one subtraction marks them all.
        // Any byte that is not ASCII keeps its high bit through at least one of the two.
        return (((word ^ (2 * ONES)) - '!' * ONES) | ((word ^ ('\\' * ONES)) - ONES)) & HIGH_BITS;
    }

    private static int endOfRichString(byte[] bytes, int from) {
        int at = from;
        while (true) {
            byte next = bytes[at];
            if (next == '"') {
                return at + 1;
            } else if (next == '\\') {
                at = endOfEscape(bytes, at);
            } else if (next < 0) {
                at = endOfCharacter(bytes, at);
            } else if (next < ' ') {
                throw new MalformedJson("a control character in a string must be escaped", bytes, at);
            } else {
                at = endOfSimpleText(bytes, at);
            }
        }
    }

    private static int endOfEscape(byte[] bytes, int backslash) {
        return switch (bytes[backslash + 1]) {
            case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> backslash + 2;
            case 'u' -> {
                for (int at = backslash + 2; at < backslash + 6; at++) {
                    if (!HexFormat.isHexDigit(bytes[at])) {
                        throw new MalformedJson("a Unicode escape needs four hexadecimal digits", bytes, at);
                    }
                }
                yield backslash + 6;
            }
            default -> throw new MalformedJson("a backslash in a string must be doubled", bytes, backslash + 1);
        };
    }

    /** The second byte's range rules out overlong forms, surrogates, and code points past U+10FFFF. */
    private static int endOfCharacter(byte[] bytes, int at) {
        int first = bytes[at] & 0xff;
        int second = bytes[at + 1] & 0xff;
        int lowest = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
        int highest = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
        if (first < 0xc2 || first > 0xf4 || second < lowest || second > highest) {
            throw notUtf8(bytes, at + 1);
        }
        int end = at + (first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4);
        for (int next = at + 2; next < end; next++) {
            if ((bytes[next] & 0xc0) != 0x80) {
                throw notUtf8(bytes, next);
            }
        }
        return end;
    }

    private static MalformedJson notUtf8(byte[] bytes, int at) {
        return new MalformedJson("the text is not UTF-8; convert the file, for example with iconv", bytes, at);
    }

    static int endOfNumber(byte[] bytes, int start) {
        int firstDigit = bytes[start] == '-' ? start + 1 : start;
        int at = endOfDigits(bytes, firstDigit);
        if (bytes[firstDigit] == '0' && at > firstDigit + 1) {
            throw new MalformedJson("a number cannot begin with a zero", bytes, firstDigit);
        }
        return bytes[at] == '.' || (bytes[at] | 0x20) == 'e' ? endOfFractionAndExponent(bytes, at) : at;
    }

    private static int endOfFractionAndExponent(byte[] bytes, int from) {
        int at = bytes[from] == '.' ? endOfDigits(bytes, from + 1) : from;
        if ((bytes[at] | 0x20) != 'e') {
            return at;
        }
        return endOfDigits(bytes, bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
    }

    /** Marks the first byte of a word that is not a digit. Later bytes may be marked wrongly. */
    static long notDigits(long word) {
        return ((word - '0' * ONES) | (word + (0x7f - '9') * ONES) | word) & HIGH_BITS;
    }

    private static int endOfDigits(byte[] bytes, int from) {
        int at = from;
        while (true) {
            long others = notDigits(LongWords.get(bytes, at));
            if (others != 0) {
                int end = at + (Long.numberOfTrailingZeros(others) >>> 3);
                if (end == from) {
                    throw new MalformedJson("expected a value", bytes, from);
                }
                return end;
            }
            at += Long.BYTES;
        }
    }
}
