package dev.gsfn.kafka.avro;

import dev.gsfn.json.LongWords;
import dev.gsfn.problem.EventFailure;

/** A cursor over Avro's binary encoding. Unlike the library's decoders, it lets text be read without copying. */
final class AvroInput {
    final byte[] bytes;
    private final int end;
    private int at;

    AvroInput(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.at = start;
        this.end = end;
    }

    int position() {
        return at;
    }

    int left() {
        return end - at;
    }

    void requireEnd() {
        if (at != end) {
            throw mismatch();
        }
    }

    /** An int or a long: seven bits a byte, with the sign in the lowest bit. */
    long number() {
        // Lengths and branches nearly always take one byte. This fast path is small enough to be inlined.
        if (at < end && bytes[at] >= 0) {
            long bits = bytes[at++];
            return (bits >>> 1) ^ -(bits & 1);
        }
        return longNumber();
    }

    /** A number of up to eight bytes is read as one word, since a loop's end is hard for the processor to predict. */
    private long longNumber() {
        long word = at <= end - Long.BYTES ? LongWords.get(bytes, at) : -1;
        long lastBytes = ~word & LongWords.HIGH_BITS;
        if (lastBytes == 0) {
            return numberByBytes();
        }
        at += Long.numberOfTrailingZeros(lastBytes) / Byte.SIZE + 1;
        // Each step closes the gaps between neighbouring groups: of 7 bits, then of 14, then of 28.
        long bits = word & (lastBytes ^ (lastBytes - 1));
        bits = (bits & 0x007f007f_007f007fL) | (bits & 0x7f007f00_7f007f00L) >>> 1;
        bits = (bits & 0x00003fff_00003fffL) | (bits & 0x3fff0000_3fff0000L) >>> 2;
        bits = (bits & 0x00000000_0fffffffL) | (bits & 0x0fffffff_00000000L) >>> 4;
        return (bits >>> 1) ^ -(bits & 1);
    }

    private long numberByBytes() {
        long bits = 0;
        int next = at;
        for (int shift = 0; shift < Long.SIZE && next < end; shift += 7) {
            byte part = bytes[next++];
            bits |= (part & 0x7fL) << shift;
            if (part >= 0) {
                at = next;
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
        throw mismatch();
    }

    /** Reads the index of a union's branch or an enum's symbol. */
    int choice(int count) {
        long index = number();
        if (index < 0 || index >= count) {
            throw mismatch();
        }
        return (int) index;
    }

    /** Skips this many bytes, and returns where they start. */
    int take(long count) {
        if (count < 0 || count > end - at) {
            throw mismatch();
        }
        at += (int) count;
        return at - (int) count;
    }

    long littleEndian(int count) {
        int start = take(count);
        long bits = 0;
        for (int index = count - 1; index >= 0; index--) {
            bits = bits << Byte.SIZE | (bytes[start + index] & 0xff);
        }
        return bits;
    }

    /** Reads the number of items in the next block of an array or a map. It is 0 at the end. */
    long blockCount() {
        long count = number();
        if (count < 0) {
            // A negative count is followed by the block's size in bytes.
            number();
        }
        return Math.abs(count);
    }

    static EventFailure mismatch() {
        return new EventFailure("the Avro data does not fit its schema, so it is damaged or has another schema's id");
    }
}
