package dev.gsfn.replay.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes the threads that work for a run, and waits for their results. */
public final class WorkerThreads {
    private static final long STACK_BYTES = 8 << 20;

    private WorkerThreads() {}

    /** The thread is a daemon, since nothing can wake one that waits on a silent pipe. */
    public static Thread newThread(Runnable work, String name) {
        Thread thread = new Thread(null, work, name, STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    /** Waits for another thread's work, and gives its result or throws what it threw. */
    public static <T> T await(Future<T> work) throws IOException {
        try {
            return await(work, Long.MAX_VALUE);
        } catch (TimeoutException centuriesLater) {
            throw new IllegalStateException(centuriesLater);
        }
    }

    static <T> T await(Future<T> work, long millis) throws IOException, TimeoutException {
        try {
            return work.get(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof IOException io) {
                throw io;
            }
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(failed.getCause());
        }
    }
}
