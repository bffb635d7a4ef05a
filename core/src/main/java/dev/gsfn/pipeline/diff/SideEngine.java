package dev.gsfn.pipeline.diff;

import dev.gsfn.config.Entity;
import dev.gsfn.config.Limits;
import dev.gsfn.engine.Engine;
import dev.gsfn.engine.Rules;
import dev.gsfn.engine.Standing;
import dev.gsfn.engine.Tally;
import dev.gsfn.guard.Caller;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.replay.input.EventCursor;
import dev.gsfn.replay.input.Workers;
import dev.gsfn.row.Change;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One side's engine on one thread, and what it made of the last change. */
final class SideEngine implements AutoCloseable {
    private final Caller caller;
    private final Engine engine;
    private final Memo<Table, Optional<Entity>> entities;
    private Tally tally = new Tally(Standing.FRESH);

    /** Null if the change was dropped or failed. */
    @Nullable
    Change result;

    @Nullable
    String failure;

    SideEngine(Rules rules, Limits limits, Workers<?> workers, EventCursor cursor) {
        caller = workers.newCaller(limits, line -> {}, cursor);
        engine = new Engine(rules, caller);
        entities = new Memo<>(table -> entityOf(rules, table));
    }

    void start(Standing standing) {
        tally = new Tally(standing);
    }

    Standing standing() {
        return tally.standing();
    }

    void apply(Change change) {
        try {
            result = engine.apply(change, tally);
            failure = null;
        } catch (EventFailure failed) {
            result = null;
            failure = failed.getMessage();
        }
    }

    Optional<Entity> entityOf(Table table) {
        return entities.get(table);
    }

    @Override
    public void close() {
        caller.close();
    }

    private static Optional<Entity> entityOf(Rules rules, Table table) {
        try {
            return Optional.ofNullable(rules.entityOf(table));
        } catch (EventFailure tie) {
            return Optional.empty();
        }
    }
}
