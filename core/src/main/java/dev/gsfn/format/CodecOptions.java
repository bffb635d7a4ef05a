package dev.gsfn.format;

import dev.gsfn.problem.EventFailure;
import org.jspecify.annotations.Nullable;

/**
 * What a run tells its codecs.
 *
 * @param table the table of events that name none
 * @param removesSql whether some entity changes or drops something, so that copies of SQL statements must not go out
 */
public record CodecOptions(@Nullable String table, boolean removesSql) {
    public String requireTable() {
        if (table == null) {
            throw new EventFailure("the event names no table; name one with --table");
        }
        return table;
    }
}
