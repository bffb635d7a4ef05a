package dev.gsfn.config;

import dev.gsfn.row.ColumnType;
import dev.gsfn.row.DecimalSpelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules for one table: a file in {@code entities/}. Every list is in the file's order.
 *
 * @param file the path from the project's root, for messages
 */
public record Entity(
        String name,
        String file,
        Source source,
        Target target,
        @Nullable Call where,
        @Nullable RowCode code,
        List<Binding> bindings,
        ColumnRules columnRules) {

    /**
     * What the events do not say about their table.
     *
     * @param table the last parts of db.schema.table, in which {@code *} matches any text; the entity's name by default
     * @param key null where the file names none, and empty for a table that has no key
     */
    public record Source(
            Name table,
            @Nullable List<Name> key,
            List<TypedColumn> columns,
            DecimalSpelling decimals,
            boolean previousIsWhole,
            List<Name> immutable) {}

    /** In {@code table}, the text {@code {table}} stands for the source table's name. */
    public record Target(@Nullable Name table, List<TypedColumn> columns) {}

    public record TypedColumn(Name name, ColumnType type) {}

    public record Binding(Name column, Call call) {}

    /**
     * Which columns go out, and under what names.
     *
     * @param keepsOnlyListed true for {@code mapping}: each column that it lists is in {@code renames}, with its own name
     *     where it is given no other
     */
    public record ColumnRules(List<Name> skip, List<Rename> renames, boolean keepsOnlyListed) {}

    public record Rename(Name from, Name to) {}
}
