package dev.gsfn.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes eight bytes at a time as a little-endian long, which is called a word here. */
public final class LongWords {
    static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LongWords() {}

    public static long get(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Selects the first bytes of a word. */
    static long mask(int bytes) {
        return bytes >= Long.BYTES ? -1 : bytes <= 0 ? 0 : (1L << (bytes * Byte.SIZE)) - 1;
    }

    public static void set(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** Sets the high bit of the first byte that equals the character. Later bytes may be marked wrongly. */
    static long equal(long word, char ascii) {
        long difference = word ^ (ascii * ONES);
        return (difference - ONES) & ~difference & HIGH_BITS;
    }

    /** Marks each byte that is this character with its high bit, and no other. */
    static long everyEqual(long word, char ascii) {
        long difference = word ^ (ascii * ONES);
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    static int count(long marks) {
        return (int) (((marks >>> 7) * ONES) >>> 56);
    }

    /** The position of the first marked byte, or 8. */
    static int firstOf(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }
}
