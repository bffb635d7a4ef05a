package dev.gsfn.json;

/** Reads and writes the base64 of up to six bytes, as nearly every decimal is, through a long and with no arrays between. */
public final class ShortBase64 {
    /** For any other text, which is left to the JDK's decoder. */
    public static final long NONE = Long.MIN_VALUE;

    static final int MOST_BYTES = 6;

    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    /** By byte; -1 for one that is not in the alphabet. */
    private static final byte[] SEXTETS = new byte[256];

    static {
        for (int character = 0; character < SEXTETS.length; character++) {
            SEXTETS[character] = (byte) ALPHABET.indexOf(character);
        }
    }

    private ShortBase64() {}

    /** The bytes as a big-endian number in two's complement. */
    public static long signed(byte[] text, int start, int end) {
        int length = end - start;
        if (length != 4 && length != 8) {
            return NONE;
        }
        int digits = text[end - 1] != '=' ? length : text[end - 2] != '=' ? length - 1 : length - 2;
        long bits = 0;
        for (int at = 0; at < digits; at++) {
            bits = bits << 6 | SEXTETS[text[start + at] & 0xff];
        }
        if (bits < 0) {
            return NONE;
        }
        return (bits << (Long.SIZE - 6 * digits)) >> (Long.SIZE - 6 * digits / Byte.SIZE * Byte.SIZE);
    }

    /** Writes the text to a position that has room for eight bytes, and returns its end. */
    static int write(byte[] data, int start, int end, byte[] target, int at) {
        int count = end - start;
        long bits = 0;
        for (int index = 0; index < count; index++) {
            bits |= (data[start + index] & 0xffL) << (Long.SIZE - Byte.SIZE * (index + 1));
        }
        int digits = (Byte.SIZE * count + 5) / 6;
        int length = (count + 2) / 3 * 4;
        for (int index = 0; index < length; index++, bits <<= 6) {
            target[at + index] = (byte) (index < digits ? ALPHABET.charAt((int) (bits >>> (Long.SIZE - 6))) : '=');
        }
        return at + length;
    }
}
