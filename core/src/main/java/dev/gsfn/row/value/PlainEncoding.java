package dev.gsfn.row.value;

import org.jspecify.annotations.Nullable;

/**
 * Values as JSON's own scalars and as {@link PlainText}.
 *
 * @param isPlain false for a source whose text may differ from gsfn's, such as a timestamp with a space in it
 */
public record PlainEncoding(ColumnType type, boolean isPlain) implements Encoding {
    public static final PlainEncoding UNTYPED = of(ColumnType.UNKNOWN);

    /** For values that are spelled exactly as {@code plain} spells them. */
    public static PlainEncoding of(ColumnType type) {
        return new PlainEncoding(type, true);
    }

    /** For a source's own text, in which numbers may be quoted and times written as SQL prints them. */
    public static PlainEncoding lenient(ColumnType type) {
        return new PlainEncoding(type, type.kind().isText() || !type.isKnown());
    }

    @Override
    public Object decode(Object wire) {
        Kind kind = type.kind();
        if (wire.getClass() == kind.javaClass() || kind == Kind.UNKNOWN) {
            return wire;
        }
        if (wire instanceof String text) {
            return Unrepresentable.parse(text, kind);
        }
        if (wire instanceof Number number && kind.isFloating()) {
            return kind == Kind.REAL ? (Object) number.floatValue() : (Object) number.doubleValue();
        }
        if (kind == Kind.BOOLEAN && wire instanceof Long bit && (bit == 0 || bit == 1)) {
            return bit == 1;
        }
        return kind == Kind.JSON ? PlainValues.toJson(wire) : Conversions.to(wire, kind);
    }

    @Override
    public Object encode(Object value) {
        return value;
    }

    @Override
    public Encoding declared(ColumnType declared, DecimalSpelling decimals) {
        return type.isKnown() && type.kind() != Kind.TEXT
                ? this
                : new PlainEncoding(
                        declared, isPlain && (!type.isKnown() || declared.kind().isText()));
    }

    // Written out for the same reason as ColumnType's.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlainEncoding encoding && type.equals(encoding.type) && isPlain == encoding.isPlain;
    }

    @Override
    public int hashCode() {
        return type.hashCode();
    }
}
