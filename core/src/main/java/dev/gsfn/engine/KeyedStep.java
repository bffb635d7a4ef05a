package dev.gsfn.engine;

import static java.util.Objects.requireNonNull;

import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Change;
import dev.gsfn.row.Keys;
import dev.gsfn.row.Op;
import dev.gsfn.row.Row;
import org.jspecify.annotations.Nullable;

/** Row code, with what it makes of the other key of a key change, which Debezium sends in a header. */
final class KeyedStep implements RowStep {
    private final RowStep step;
    private final Keys keys = new Keys();
    private @Nullable Change given;
    private @Nullable Change returned;

    KeyedStep(RowStep step) {
        this.step = step;
    }

    @Override
    public @Nullable Change apply(Change change) {
        given = change;
        returned = step.apply(change);
        return returned;
    }

    @Override
    public @Nullable Change remove(Change source, Change delete) {
        given = delete;
        returned = step.remove(source, delete);
        return returned;
    }

    /** If the code changed the last change's key, it is asked for this one too, with a delete of it alone. */
    Row otherKey(Row key) {
        if (given == null || returned == null || keepsKey(given, returned)) {
            return key;
        }
        Change delete = new Change(Op.DELETE, given.table(), key, key, null, given.origin());
        Change result = step.apply(delete);
        if (result == null || keepsKey(delete, result)) {
            throw new EventFailure("the code changes the row's key, but not the other key in the event's header, which"
                    + " it was given as a delete; have it change the keys of deletes too");
        }
        return requireNonNull(keys.current(result));
    }

    private boolean keepsKey(Change source, Change result) {
        Row was = keys.current(source);
        Row now = keys.current(result);
        if (was == null || now == null) {
            return true;
        }
        boolean same = was.shape().names().equals(now.shape().names());
        for (int index = 0; same && index < was.size(); index++) {
            same = was.sameValue(index, now, index);
        }
        return same;
    }
}
