package dev.gsfn.format;

import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Table;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a run tells its codecs.
 *
 * @param table the table of events that name none
 * @param removesSql whether some entity changes or drops something, so that copies of SQL statements must not go out
 * @param takesScalarKeys the tables in which a message's scalar key is a row of one column
 */
public record CodecOptions(@Nullable String table, boolean removesSql, Predicate<Table> takesScalarKeys) {
    public CodecOptions(@Nullable String table, boolean removesSql) {
        this(table, removesSql, any -> false);
    }

    public String requireTable() {
        if (table == null) {
            throw new EventFailure("the event names no table; name one with --table");
        }
        return table;
    }
}
