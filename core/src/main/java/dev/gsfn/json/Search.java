package dev.gsfn.json;

/** Looks through bytes that are padded for the scanner, eight at a time. */
public final class Search {
    private Search() {}

    public static int countLineEnds(byte[] bytes, int from, int until) {
        int count = 0;
        int at = from;
        for (; at + Long.BYTES <= until; at += Long.BYTES) {
            count += LongWords.count(LongWords.everyEqual(LongWords.get(bytes, at), '\n'));
        }
        return count
                + LongWords.count(LongWords.everyEqual(LongWords.get(bytes, at), '\n') & LongWords.mask(until - at));
    }

    /** The last place of a character before a position, or -1. */
    public static int last(char ascii, byte[] bytes, int before) {
        int at = before - Long.BYTES;
        while (at >= 0 && LongWords.equal(LongWords.get(bytes, at), ascii) == 0) {
            at -= Long.BYTES;
        }
        at += Long.BYTES - 1;
        while (at >= 0 && bytes[at] != ascii) {
            at--;
        }
        return at;
    }

    /** The next quote or brace, or else the limit. */
    public static int quoteOrBrace(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = LongWords.get(bytes, at);
            long marks = LongWords.equal(word, '"') | LongWords.equal(word, '{') | LongWords.equal(word, '}');
            if (marks != 0) {
                return at + LongWords.firstOf(marks);
            }
        }
        return limit;
    }

    /** Whether two spans of padded bytes are the same. For short values, this is faster than the JDK's comparison. */
    public static boolean areEqual(byte[] bytes, int start, int end, byte[] other, int otherStart, int otherEnd) {
        int length = end - start;
        boolean isSame = length == otherEnd - otherStart;
        for (int at = 0; isSame && at < length; at += Long.BYTES) {
            long difference = LongWords.get(bytes, start + at) ^ LongWords.get(other, otherStart + at);
            isSame = LongWords.firstOf(difference) >= Math.min(length - at, Long.BYTES);
        }
        return isSame;
    }
}
