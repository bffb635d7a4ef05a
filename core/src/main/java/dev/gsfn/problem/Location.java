package dev.gsfn.problem;

/** A place in a user's file. The line and the column count from 1, and are 0 where they are not known. */
public record Location(String file, long line, int column) {
    public static Location of(String file) {
        return new Location(file, 0, 0);
    }

    public static Location of(String file, long line) {
        return new Location(file, line, 0);
    }

    public Location withoutColumn() {
        return of(file, line);
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    }
}
