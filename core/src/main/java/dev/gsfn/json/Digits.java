package dev.gsfn.json;

/** Reads and writes numbers eight digits at a time, which matters for the timestamps and amounts that fill most events. */
public final class Digits {
    /** A long with its sign takes 20 bytes, and the last word may reach past it. */
    static final int ROOM = 20 + Long.BYTES;

    private static final long EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = '0' * LongWords.ONES;
    private static final long[] POWERS_OF_TEN = new long[Numbers.DIGITS_THAT_FIT_A_LONG + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int exponent = 1; exponent < POWERS_OF_TEN.length; exponent++) {
            POWERS_OF_TEN[exponent] = 10 * POWERS_OF_TEN[exponent - 1];
        }
    }

    private Digits() {}

    /** Returns a number with the first bytes of a word added as its last digits. */
    static long append(long number, long word, int count) {
        // Each step joins neighbouring groups: into two digits, then four, then eight.
        long digits = ((word - ZEROS) & LongWords.mask(count)) << (Long.SIZE - count * Byte.SIZE);
        digits = (digits * 10 + (digits >>> 8)) & 0x00ff00ff_00ff00ffL;
        digits = (digits * 100 + (digits >>> 16)) & 0x0000ffff_0000ffffL;
        return number * POWERS_OF_TEN[count] + ((digits * 10_000 + (digits >>> 32)) & 0xffffffffL);
    }

    /** Returns the position after the number. */
    static int write(long value, byte[] target, int start) {
        int at = start;
        if (value < 0) {
            target[at++] = '-';
        }
        // The sign is dropped from the parts, since the lowest long has no positive twin.
        long high = Math.abs(value / EIGHT_DIGITS);
        long low = Math.abs(value % EIGHT_DIGITS);
        if (high == 0) {
            return withoutLeadingZeros(low, target, at);
        }
        at = high < EIGHT_DIGITS
                ? withoutLeadingZeros(high, target, at)
                : eight(high % EIGHT_DIGITS, target, withoutLeadingZeros(high / EIGHT_DIGITS, target, at));
        return eight(low, target, at);
    }

    /** Writes a decimal of at most 18 digits, the last {@code scale} of them after the point. */
    static int write(long unscaled, int scale, byte[] target, int start) {
        int at = start;
        if (unscaled < 0) {
            target[at++] = '-';
        }
        long one = POWERS_OF_TEN[scale];
        int point = write(Math.abs(unscaled / one), target, at);
        if (scale == 0) {
            return point;
        }
        // A leading 1 keeps the fraction's zeros, and the point then takes its place.
        int end = write(one + Math.abs(unscaled % one), target, point);
        target[point] = '.';
        return end;
    }

    private static int withoutLeadingZeros(long value, byte[] target, int at) {
        long digits = digitsOf(value);
        int zeros = Math.min(LongWords.firstOf(digits), Long.BYTES - 1);
        LongWords.set(target, at, (digits + ZEROS) >>> (zeros * Byte.SIZE));
        return at + Long.BYTES - zeros;
    }

    private static int eight(long value, byte[] target, int at) {
        LongWords.set(target, at, word(value));
        return at + Long.BYTES;
    }

    /** The text of a number below 100 million, as eight digits with any zeros in front. */
    public static long word(long value) {
        return digitsOf(value) + ZEROS;
    }

    /** Returns a number's eight digits, one in each byte. It splits the number into groups of four, two and one. */
    private static long digitsOf(long value) {
        return splitIntoDigits(value / 10_000 | (value % 10_000) << 32);
    }

    /** Multiplying and shifting divides every group at once: first by 100, then by 10. */
    private static long splitIntoDigits(long fours) {
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f_0000007fL;
        long twos = hundreds | (fours - 100 * hundreds) << 16;
        long tens = ((twos * 103) >>> 10) & 0x000f_000f_000f_000fL;
        return tens | (twos - 10 * tens) << 8;
    }
}
