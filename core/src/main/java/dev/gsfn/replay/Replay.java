package dev.gsfn.replay;

import dev.gsfn.config.Limits;
import dev.gsfn.engine.Rules;
import dev.gsfn.engine.Standing;
import dev.gsfn.engine.Tally;
import dev.gsfn.format.Format;
import dev.gsfn.guard.LogLine;
import dev.gsfn.replay.input.ChunkReader;
import dev.gsfn.replay.input.Input;
import dev.gsfn.replay.input.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes events through the rules, on all cores, and writes what becomes of them in input order. */
public final class Replay {
    /**
     * @param from null to recognise each input's format
     * @param to null to write each event in its own format
     * @param table the table of events that name none
     */
    public record Options(
            @Nullable Format from,
            @Nullable Format to,
            @Nullable String table,
            int threads) {}

    /** What a replay tells as it goes. */
    public interface Listener {
        /** Lines come in input order. */
        void logged(LogLine line);

        /** Called ten times a second, with the bytes as they are stored. */
        default void progressed(long bytes, long events) {}
    }

    private final Rules rules;
    private final Limits limits;
    private final Options options;
    private final Ledger ledger;

    /** @param start the streaks and suspensions that earlier runs left */
    public Replay(Rules rules, Limits limits, Options options, Standing start) {
        this.rules = rules;
        this.limits = limits;
        this.options = options;
        this.ledger = new Ledger(start);
    }

    /** Under {@code on_error: fail}, the first failed event is a {@code Refusal}, thrown once all before it are written. */
    public void run(List<Input> inputs, OutputStream out, DeadLetters deadLetters, Listener listener)
            throws IOException {
        Seams seams = new Seams(out, options.to() == null);
        Sinks sinks = new Sinks(seams, deadLetters, listener);
        ChunkReader reader = new ChunkReader(inputs, options.from(), options.table());
        int threads = rules.isStateful() ? 1 : options.threads();
        try (reader;
                seams) {
            new Workers<ChunkResult>(
                            reader, threads, workers -> new ChunkReplay(rules, limits, options, ledger, sinks, workers))
                    .run(() -> listener.progressed(reader.bytesRead(), ledger.events()));
        }
    }

    /** All that has been committed, also after a failure. */
    public Tally tally() {
        return ledger.tally();
    }

    /** Messages of every kind. */
    public long events() {
        return ledger.events();
    }

    /** Heartbeats, transactions' marks, schema changes and tombstones. */
    public long otherMessages() {
        return ledger.otherMessages();
    }

    record Sinks(Seams out, DeadLetters deadLetters, Listener listener) {}
}
