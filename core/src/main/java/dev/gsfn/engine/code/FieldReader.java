package dev.gsfn.engine.code;

import dev.gsfn.row.Table;
import java.util.List;
import java.util.function.Predicate;
import org.gridgain.dr.conversion.BinaryObjectReader;
import org.jspecify.annotations.Nullable;

/** The columns of a row that are in its key, or those that are not. */
record FieldReader(Table table, RowMap row, Predicate<String> holds) implements BinaryObjectReader {
    @Override
    public String typeName() {
        return table.toString();
    }

    @Override
    public List<String> fieldNames() {
        return row.keySet().stream().filter(holds).toList();
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller's own cast checks it.
    public <T> @Nullable T readField(String name) {
        return holds.test(name) ? (T) row.get(name) : null;
    }
}
