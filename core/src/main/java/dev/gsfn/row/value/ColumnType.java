package dev.gsfn.row.value;

import org.jspecify.annotations.Nullable;

/**
 * A column's type.
 *
 * @param precision the most characters of text, digits of a decimal or fraction digits of a time, or {@link #NONE}
 * @param scale a decimal's digits after the point, or {@link #NONE}
 */
public record ColumnType(Kind kind, int precision, int scale) {
    public static final int NONE = Integer.MIN_VALUE;
    public static final ColumnType UNKNOWN = of(Kind.UNKNOWN);

    public static ColumnType of(Kind kind) {
        return of(kind, NONE);
    }

    public static ColumnType of(Kind kind, int precision) {
        return new ColumnType(kind, precision, NONE);
    }

    public boolean isKnown() {
        return kind != Kind.UNKNOWN;
    }

    public boolean hasPrecision() {
        return precision != NONE;
    }

    public boolean hasScale() {
        return scale != NONE;
    }

    // A record's own equals is linked at its first use, which would delay every run on events with schemas.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnType type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * kind.hashCode() + precision) + scale;
    }

    /** The type as users write it. */
    @Override
    public String toString() {
        if (!hasPrecision()) {
            return kind.toString();
        }
        String name = kind == Kind.TEXT ? "varchar" : kind.toString();
        return name + "(" + precision + (hasScale() ? "," + scale : "") + ")";
    }
}
