package dev.gsfn.engine.entity;

import dev.gsfn.config.Entity;
import dev.gsfn.config.Name;
import dev.gsfn.function.ArrayText;
import dev.gsfn.function.Expression;
import dev.gsfn.function.Scope;
import dev.gsfn.function.argument.ConvertedColumn;
import dev.gsfn.json.JsonPath;
import dev.gsfn.row.Shape;
import dev.gsfn.row.value.ColumnType;
import dev.gsfn.row.value.DecimalSpelling;
import dev.gsfn.row.value.Encoding;
import dev.gsfn.row.value.Kind;
import dev.gsfn.row.value.PlainEncoding;
import dev.gsfn.row.value.Unrepresentable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column as an expression.
 *
 * @param index its position in the image, or -1 for one that is absent and so null
 */
public record ColumnValue(int index, Encoding encoding, DecimalSpelling decimals, List<JsonPath> knownMembers)
        implements Expression {
    public ColumnValue(int index, Encoding encoding, DecimalSpelling decimals) {
        this(index, encoding, decimals, List.of());
    }

    public static ColumnValue of(Name name, Shape shape, Entity entity) {
        int index = shape.find(name.text());
        List<Entity.TypedColumn> declared = entity.source().columns();
        Encoding encoding = index >= 0
                ? shape.column(index).encoding()
                : PlainEncoding.of(
                        entity.code() == null ? ColumnNames.declaredType(declared, name.text()) : ColumnType.UNKNOWN);
        return new ColumnValue(
                index, encoding, entity.source().decimals(), ColumnNames.declaredPaths(declared, name.text()));
    }

    @Override
    public ColumnType type() {
        return encoding.type();
    }

    @Override
    public @Nullable Object evaluate(Scope scope) {
        return index < 0 ? null : scope.column(index);
    }

    @Override
    public ArrayText arrayText() {
        ArrayText implied = ArrayText.of(encoding);
        return implied == null ? Expression.super.arrayText() : implied;
    }

    /** An untyped column is read for a decimal as if it were declared one, since its text may be base64. */
    @Override
    public Expression as(Class<?> parameter) {
        if (!readsAsDecimal(type(), parameter)) {
            return index < 0
                    ? Expression.super.as(parameter)
                    : new ConvertedColumn(index, Expression.super.as(parameter).type(), parameter);
        }
        return asDecimal(this, encoding, decimals).as(parameter);
    }

    /** Whether a parameter takes an untyped value as a decimal. */
    public static boolean readsAsDecimal(ColumnType type, Class<?> parameter) {
        Kind kind = Kind.of(parameter);
        return !type.isKnown() && kind != null && (kind == Kind.DECIMAL || kind.isFloating());
    }

    public static Expression asDecimal(Expression untyped, Encoding encoding, DecimalSpelling decimals) {
        return new AsDecimal(untyped, encoding.declared(ColumnType.of(Kind.DECIMAL), decimals));
    }

    private record AsDecimal(Expression column, Encoding encoding) implements Expression {
        @Override
        public ColumnType type() {
            return encoding.type();
        }

        @Override
        public @Nullable Object evaluate(Scope scope) {
            Object wire = column.evaluate(scope);
            Object decimal = wire instanceof String || wire instanceof Map ? encoding.decode(wire) : wire;
            return decimal instanceof Unrepresentable notANumber ? notANumber.text() : decimal;
        }
    }
}
