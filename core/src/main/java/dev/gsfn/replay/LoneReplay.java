package dev.gsfn.replay;

import dev.gsfn.replay.input.WorkerThreads;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the chunks that must be processed alone, always on the same thread. Stateful code needs that. It also means that
 * only one thread's buffers grow to the size of a huge event.
 */
final class LoneReplay implements AutoCloseable {
    @FunctionalInterface
    interface Work {
        void with(StageReplay replay) throws IOException;
    }

    private final boolean isOnlyWorker;
    private final StageReplay replay;
    private @Nullable ExecutorService thread;

    /** @param isOnlyWorker whether the replay has one worker, which then needs no other thread */
    LoneReplay(boolean isOnlyWorker, StageReplay replay) {
        this.isOnlyWorker = isOnlyWorker;
        this.replay = replay;
    }

    void run(StageReplay callersOwn, Work work) throws IOException {
        if (isOnlyWorker) {
            work.with(callersOwn);
            return;
        }
        WorkerThreads.await(thread().submit(() -> {
            work.with(replay);
            return null;
        }));
    }

    private synchronized ExecutorService thread() {
        if (thread == null) {
            thread = Executors.newSingleThreadExecutor(work -> WorkerThreads.newThread(work, "gsfn-lone-worker"));
        }
        return thread;
    }

    @Override
    public synchronized void close() {
        if (thread != null) {
            thread.execute(replay::close);
            thread.shutdown();
        }
    }
}
