package dev.gsfn.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Caches large values that repeat, such as schemas, so that each is scanned and parsed once. A decision tree of
 * single-byte tests finds the only value that can match, however many tables are interleaved.
 */
final class KnownValues {
    /** About how much heap a value and its parsed form take, for each byte of its JSON. */
    static final int HEAP_PER_BYTE = 9;

    private final Node root = new Node();

    /** A value's bytes, and the result of parsing them. */
    static final class Known {
        final byte[] bytes;
        final Object parsed;

        private final byte[] scratch;
        private @Nullable Literal writtenFrom;

        Known(byte[] bytes, Object parsed) {
            this.bytes = bytes;
            this.parsed = parsed;
            scratch = new byte[bytes.length];
        }

        /** On Arm, Java compares only whole arrays with vector instructions, so copying first takes half the time. */
        private boolean isAt(byte[] input, int at) {
            if (bytes.length > input.length - at) {
                return false;
            }
            System.arraycopy(input, at, scratch, 0, bytes.length);
            return Arrays.equals(bytes, scratch);
        }
    }

    private static final class Node {
        @Nullable
        Known value;

        int offset;
        byte expected;

        @Nullable
        Node same;

        @Nullable
        Node other;
    }

    /**
     * The known object or array that starts here. None is a prefix of another, so its bytes alone decide.
     *
     * @param writtenFrom what the value was written from, if that is known. It then needs comparing only once
     */
    @Nullable
    Known at(byte[] bytes, int at, @Nullable Literal writtenFrom) {
        Known candidate = leaf(bytes, at).value;
        if (candidate == null || (writtenFrom != null && candidate.writtenFrom == writtenFrom)) {
            return candidate;
        }
        if (!candidate.isAt(bytes, at)) {
            return null;
        }
        candidate.writtenFrom = writtenFrom;
        return candidate;
    }

    /** Adds the value that starts here, which {@link #at} did not find. */
    void add(Known value, byte[] bytes, int at) {
        Node leaf = leaf(bytes, at);
        if (leaf.value == null) {
            leaf.value = value;
            return;
        }
        leaf.offset = Arrays.mismatch(leaf.value.bytes, value.bytes);
        leaf.expected = value.bytes[leaf.offset];
        leaf.same = new Node();
        leaf.same.value = value;
        leaf.other = new Node();
        leaf.other.value = leaf.value;
        leaf.value = null;
    }

    private Node leaf(byte[] bytes, int at) {
        Node node = root;
        while (node.same != null && node.other != null) {
            int position = at + node.offset;
            node = position < bytes.length && bytes[position] == node.expected ? node.same : node.other;
        }
        return node;
    }
}
