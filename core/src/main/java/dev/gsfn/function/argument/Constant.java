package dev.gsfn.function.argument;

import dev.gsfn.function.Expression;
import dev.gsfn.function.Scope;
import dev.gsfn.row.ColumnType;
import dev.gsfn.row.Kind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A value that is known when the call is checked. */
public record Constant(ColumnType type, @Nullable Object value) implements Expression {
    public static final Constant NULL = new Constant(ColumnType.UNKNOWN, null);

    public static Constant of(String text) {
        return new Constant(ColumnType.of(Kind.TEXT), text);
    }

    /** A number as JSON would give it: a Long if it has no point and fits, else a BigDecimal. */
    public static Constant of(BigDecimal number) {
        return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE
                ? new Constant(ColumnType.of(Kind.BIGINT), number.longValue())
                : new Constant(ColumnType.of(Kind.DECIMAL), number);
    }

    @Override
    public @Nullable Object evaluate(Scope scope) {
        return value;
    }
}
