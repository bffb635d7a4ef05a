package dev.gsfn.json;

import dev.gsfn.problem.EventFailure;

/** Bytes that are not JSON. The message quotes none of them, since they may be a masked value. */
public final class MalformedJson extends EventFailure {
    private static final long serialVersionUID = 1L;

    private final int position;

    MalformedJson(String problem, byte[] bytes, int position) {
        super("not valid JSON: " + (isEndOfLine(bytes[position]) ? "it is cut off" : problem));
        this.position = position;
    }

    private static boolean isEndOfLine(byte found) {
        return found == 0 || found == '\n' || found == '\r';
    }

    /** Where in the bytes the fault is. */
    public int position() {
        return position;
    }
}
