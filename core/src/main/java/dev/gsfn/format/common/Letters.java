package dev.gsfn.format.common;

import dev.gsfn.row.Op;
import org.jspecify.annotations.Nullable;

/** The initials by which GoldenGate and wal2json 2 name operations. */
public final class Letters {
    private Letters() {}

    public static @Nullable Op opOf(int letter) {
        return switch (letter) {
            case 'I' -> Op.INSERT;
            case 'U' -> Op.UPDATE;
            case 'D' -> Op.DELETE;
            case 'T' -> Op.TRUNCATE;
            default -> null;
        };
    }

    public static String of(Op op) {
        return op == Op.SNAPSHOT ? "I" : op.name().substring(0, 1);
    }
}
