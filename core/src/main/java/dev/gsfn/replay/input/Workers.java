package dev.gsfn.replay.input;

import static java.util.Objects.requireNonNull;

import dev.gsfn.config.Limits;
import dev.gsfn.guard.Caller;
import dev.gsfn.guard.LogLine;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Refusal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works on chunks on several threads and commits them in order, in constant memory. No thread waits for its turn: the
 * one that finishes the oldest chunk also commits any that are ready behind it.
 */
public final class Workers<R> {
    private static final long TICK_MILLIS = 100;

    private final Source source;
    private final Function<Workers<R>, ChunkWorker<R>> workerFactory;
    private final MemoryBudget budget;
    private final Semaphore freeSlots;
    private final CompletableFuture<Void> end = new CompletableFuture<>();

    private final Object reading = new Object();

    // Guarded by reading.
    private long read;
    private int started;
    private boolean isExhausted;

    // Guarded by this.
    private final Deque<Slot<R>> spare = new ArrayDeque<>();
    private final Map<Long, Slot<R>> ready = new HashMap<>();
    private long committed;
    private long lines;
    private long bytesInFlight;

    private static final class Slot<R> {
        final Chunk chunk = new Chunk();
        final R result;
        boolean isEnd;

        /** Its share of the bytes in flight. This is stored, since the chunk may grow while it is decoded. */
        int bytes;

        /** What stopped the reading or the decoding here, to be thrown once all before it is committed. */
        @Nullable
        RuntimeException failure;

        Slot(R result) {
            this.result = result;
        }
    }

    /**
     * @param workerFactory creates the worker for each thread that is started. A short input needs only one
     */
    public Workers(Source source, int threads, Function<Workers<R>, ChunkWorker<R>> workerFactory) {
        this.source = source;
        this.workerFactory = workerFactory;
        this.budget = MemoryBudget.forThreads(threads);
        this.freeSlots = new Semaphore(budget.chunks());
    }

    public MemoryBudget budget() {
        return budget;
    }

    /** Whether the run has reached its end, failed or been stopped. */
    public boolean hasEnded() {
        return end.isDone();
    }

    /** Runs to the end of the inputs or to the first failure, calling {@code tick} ten times a second on this thread. */
    public void run(Runnable tick) throws IOException {
        synchronized (reading) {
            startThread();
        }
        try {
            while (!isOver()) {
                tick.run();
            }
        } finally {
            end.cancel(false);
            freeSlots.release(budget.threads());
            addInFlight(0);
        }
    }

    /** Ends the run at once, from any thread, as if a commit had thrown this. */
    public void stop(Throwable failure) {
        end.completeExceptionally(failure);
    }

    /** A caller for the events at a cursor. A call that cannot be stopped ends the run, which would otherwise hang. */
    public Caller newCaller(Limits limits, Consumer<LogLine> log, EventCursor cursor) {
        Caller caller = new Caller(limits, log);
        caller.onStuck(stuck -> giveUp(cursor.chunk(), cursor.line(), stuck.describe()));
        return caller;
    }

    /** The line is known only if the chunk is the oldest. */
    private synchronized void giveUp(Chunk chunk, int line, String reason) {
        chunk.follow(lines);
        stop(new Refusal(chunk.number == committed ? chunk.locate(line) : Location.of(chunk.input), reason));
    }

    private boolean isOver() throws IOException {
        try {
            WorkerThreads.await(end, TICK_MILLIS);
            return true;
        } catch (TimeoutException stillRunning) {
            return false;
        }
    }

    private void startThread() {
        WorkerThreads.newThread(this::work, "gsfn-worker-" + ++started).start();
    }

    private void work() {
        try (ChunkWorker<R> worker = workerFactory.apply(this)) {
            for (Slot<R> slot = take(worker); slot != null; slot = take(worker)) {
                if (!slot.isEnd) {
                    process(slot, worker);
                }
                for (Slot<R> next = offer(slot); next != null && !end.isDone(); next = release(next)) {
                    commit(next, worker);
                }
            }
        } catch (IOException | RuntimeException | Error failure) {
            stop(failure);
        } catch (InterruptedException interrupted) {
            stop(new InterruptedIOException());
        }
    }

    /** A refusal, as of a damaged Avro block, waits for its turn, so that the earlier chunks are written first. */
    private void process(Slot<R> slot, ChunkWorker<R> worker) {
        try {
            worker.process(slot.chunk, slot.result, isNext(slot));
        } catch (Refusal refusal) {
            slot.failure = refusal;
        }
    }

    private @Nullable Slot<R> take(ChunkWorker<R> worker) throws InterruptedException {
        if (budget.threads() > 1) {
            source.readAhead();
        }
        freeSlots.acquire();
        synchronized (reading) {
            awaitBudget();
            if (isExhausted || end.isDone()) {
                return null;
            }
            Slot<R> slot = spareSlot(worker);
            slot.chunk.number = read++;
            fill(slot);
            slot.bytes = slot.chunk.capacity();
            addInFlight(slot.bytes);
            isExhausted = slot.isEnd;
            // A short chunk that ends at a position means that the source has caught up, so one thread is enough.
            boolean hasBacklog = slot.chunk.position() == null || slot.chunk.length >= Chunk.SIZE / 2;
            if (!isExhausted && started < budget.threads() && hasBacklog && source.mayHaveMore()) {
                startThread();
            }
            return slot;
        }
    }

    private void fill(Slot<R> slot) {
        try {
            slot.isEnd = !source.read(slot.chunk);
            if (!slot.isEnd) {
                slot.chunk.pad();
            }
        } catch (IOException failure) {
            slot.isEnd = true;
            slot.failure = new UncheckedIOException(failure);
        } catch (Refusal | ChunkReader.Unreadable failure) {
            slot.isEnd = true;
            slot.failure = failure;
        }
    }

    private synchronized void awaitBudget() throws InterruptedException {
        while (bytesInFlight >= budget.inputBytes() && !end.isDone()) {
            wait();
        }
    }

    private synchronized void addInFlight(long bytes) {
        bytesInFlight += bytes;
        notifyAll();
    }

    private void commit(Slot<R> slot, ChunkWorker<R> worker) throws IOException {
        slot.chunk.follow(lines);
        if (slot.failure instanceof ChunkReader.Unreadable) {
            throw new Refusal(slot.chunk.locate(0), requireNonNull(slot.failure.getMessage()));
        } else if (slot.failure != null) {
            throw slot.failure;
        } else if (slot.isEnd) {
            end.complete(null);
        } else {
            worker.commit(slot.chunk, slot.result);
            lines = slot.chunk.follow(lines);
        }
    }

    private synchronized Slot<R> spareSlot(ChunkWorker<R> worker) {
        return spare.isEmpty() ? new Slot<>(worker.newResult()) : spare.pop();
    }

    private synchronized boolean isNext(Slot<R> slot) {
        return slot.chunk.number == committed;
    }

    /** Queues a finished slot. Returns the next slot to commit if that one is ready, or else null. */
    private synchronized @Nullable Slot<R> offer(Slot<R> slot) {
        ready.put(slot.chunk.number, slot);
        return ready.remove(committed);
    }

    private synchronized @Nullable Slot<R> release(Slot<R> slot) {
        if (budget.keeps(slot.chunk)) {
            spare.push(slot);
        }
        addInFlight(-slot.bytes);
        freeSlots.release();
        return ready.remove(++committed);
    }
}
