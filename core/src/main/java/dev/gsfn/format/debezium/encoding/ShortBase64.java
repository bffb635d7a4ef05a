package dev.gsfn.format.debezium.encoding;

/** Reads the base64 of up to six bytes, as nearly every decimal is, straight into a long and with no arrays between. */
final class ShortBase64 {
    /** For any other text, which is left to the JDK's decoder. */
    static final long NONE = Long.MIN_VALUE;

    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final byte[] SEXTETS = new byte[128];

    static {
        for (int character = 0; character < SEXTETS.length; character++) {
            SEXTETS[character] = (byte) ALPHABET.indexOf(character);
        }
    }

    private ShortBase64() {}

    /** The bytes as a big-endian number in two's complement. */
    static long signed(String text) {
        int length = text.length();
        if (length != 4 && length != 8) {
            return NONE;
        }
        int digits = text.charAt(length - 1) != '=' ? length : text.charAt(length - 2) != '=' ? length - 1 : length - 2;
        long bits = 0;
        for (int at = 0; at < digits; at++) {
            char character = text.charAt(at);
            if (character >= SEXTETS.length || SEXTETS[character] < 0) {
                return NONE;
            }
            bits = bits << 6 | SEXTETS[character];
        }
        return (bits << (Long.SIZE - 6 * digits)) >> (Long.SIZE - 6 * digits / Byte.SIZE * Byte.SIZE);
    }
}
