package dev.gsfn.replay.input;

import dev.gsfn.engine.Rules;
import dev.gsfn.format.Format;
import dev.gsfn.row.Shape;
import dev.gsfn.row.Table;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's events come from. It hands over chunks of JSON records, so that workers, formats and dead letters serve
 * every source alike.
 */
public interface Source extends Closeable {
    /** Whether its chunks end at positions that {@link #start} can resume from. */
    default boolean canResume() {
        return false;
    }

    /**
     * Is called once, before any read and before the run changes the sink.
     *
     * @param from what the sink has stored, or {@link Position#NONE} to read from the start
     */
    default void start(Position from) throws IOException {}

    /** Returns the position to store before anything is read, if {@link #start} found a more precise one. */
    default @Nullable Position startedAt() {
        return null;
    }

    /**
     * Fills the chunk with the next records, and waits if there are none yet. Calls come from several threads, one at a
     * time. A chunk may be empty and only move the position.
     *
     * @return false at the end
     */
    boolean read(Chunk chunk) throws IOException;

    /**
     * Does slow work for later reads, so that the other threads need not wait for it in {@link #read}. Any thread may
     * call it at any time. A failure is kept for the read that would have met it.
     */
    default void readAhead() {}

    /** Returns false once the end is known to be next, so that a short input does not start a second thread. */
    default boolean mayHaveMore() {
        return true;
    }

    /** Returns the records just before the start position, since their deletes may still get tombstones. */
    default @Nullable Source recent() throws IOException {
        return null;
    }

    /** The sink has stored everything up to this position. It may be called while another thread reads. */
    default void acknowledge(Position stored) throws IOException {}

    /**
     * Passes on the command line's format options before {@link #start}, for a source that may hold any format.
     *
     * @param stated null to recognise it
     * @param allowsRows whether objects of no known format are rows
     */
    default void expect(@Nullable Format stated, boolean allowsRows) {}

    /**
     * Gives the source the rules, if the command applies any. It is called before {@link #start}, and again whenever a
     * following run switches rules, perhaps while another thread reads.
     */
    default void useRules(Rules rules) {}

    /** After {@link #start}: the tables that it reads, with their columns, if it knows them before any row has come. */
    default Map<Table, Shape> tables() {
        return Map.of();
    }

    /** After {@link #start}: the name of a part whose oldest records have been deleted, or null if it is whole. */
    default @Nullable String shortenedPart() {
        return null;
    }

    /** After the last read: where a later run would go on. It is {@link Position#NONE} unless it reads topics. */
    default Position endedAt() {
        return Position.NONE;
    }

    /** How far it has come, in bytes as they are stored. Any thread may ask. */
    default long bytesRead() {
        return 0;
    }

    /** Words for the progress line, such as the table that is being copied. Any thread may ask. */
    default @Nullable String progress() {
        return null;
    }

    /**
     * It may be called while another thread waits in {@link #read}, whose result is then ignored. A second call does
     * nothing.
     */
    @Override
    void close() throws IOException;
}
