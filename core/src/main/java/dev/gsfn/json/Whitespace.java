package dev.gsfn.json;

/** The space between JSON's tokens. */
public final class Whitespace {
    private Whitespace() {}

    public static boolean is(byte character) {
        return character == ' ' || character == '\n' || character == '\t' || character == '\r';
    }

    public static int skip(byte[] bytes, int from) {
        int at = from;
        while (is(bytes[at])) {
            at++;
        }
        return at;
    }

    /** A scanned value on one line, padded for the scanner. */
    public static byte[] removeFrom(byte[] bytes, int start, int end) {
        byte[] compact = new byte[end - start + JsonScanner.PADDING];
        int size = 0;
        int at = start;
        while (at < end) {
            if (bytes[at] == '"') {
                int length = Scalars.endOfString(bytes, at) - at;
                System.arraycopy(bytes, at, compact, size, length);
                size += length;
                at += length;
            } else if (is(bytes[at])) {
                at++;
            } else {
                compact[size++] = bytes[at++];
            }
        }
        return compact;
    }
}
