package dev.gsfn.engine.code;

import static java.util.Objects.requireNonNullElse;

import dev.gsfn.config.Entity;
import dev.gsfn.config.Name;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Table;
import java.util.List;
import java.util.function.Predicate;

/** Decides whether a UDF has a say in the delete of a row that leaves {@code where}: only if it makes the row's key. */
final class LeavingRows {
    private final boolean mayLeave;
    private final Memo<Table, Boolean> asks;

    /** @param computes whether the UDF's text shows that it computes a column */
    LeavingRows(Entity entity, Predicate<String> computes) {
        List<Name> tested = entity.where() == null ? List.of() : entity.where().columns();
        mayLeave = tested.stream()
                .anyMatch(column -> entity.source().immutable().stream()
                        .noneMatch(immutable -> immutable.text().equalsIgnoreCase(column.text())));
        asks = new Memo<>(table ->
                requireNonNullElse(table.key(), List.<String>of()).stream().anyMatch(computes));
    }

    boolean needUdf(Table table) {
        return asks.get(table);
    }

    /** Fails a change of key that the delete of a leaving row would not follow. */
    void checkChangedKey(Table table) {
        if (mayLeave && !needUdf(table)) {
            throw new EventFailure("it changes the key in a way that its text does not show, so a row that leaves where"
                    + " would be deleted by the source's key; compute the key where it is assigned by name, as in"
                    + " row.put(\"id\", mask(id)), or change it in a binding, or list the columns of where under"
                    + " source.immutable if they never change");
        }
    }
}
