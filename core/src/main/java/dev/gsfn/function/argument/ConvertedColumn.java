package dev.gsfn.function.argument;

import dev.gsfn.function.Expression;
import dev.gsfn.function.Scope;
import dev.gsfn.row.value.ColumnType;
import dev.gsfn.row.value.Conversions;
import org.jspecify.annotations.Nullable;

/** A column's value, converted for a parameter. It is the commonest expression, so it does both in one step. */
public record ConvertedColumn(int index, ColumnType type, Class<?> parameter) implements Expression {
    @Override
    public @Nullable Object evaluate(Scope scope) {
        return Conversions.toParameter(scope.column(index), parameter);
    }
}
