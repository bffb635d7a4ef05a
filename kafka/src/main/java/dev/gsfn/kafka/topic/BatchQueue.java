package dev.gsfn.kafka.topic;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The batches that were read ahead. While one thread polls the broker to refill it, the others work on these. */
final class BatchQueue {
    /** Enough to keep the other threads busy for the length of a poll. */
    private static final long LOW_BYTES = 1 << 20;

    private static final long HIGH_BYTES = 2 * LOW_BYTES;

    private final Queue<RecordBatch> batches = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicBoolean isRefilling = new AtomicBoolean();

    /**
     * Does nothing unless the queue is low and no other thread is refilling it.
     *
     * @param addOne adds the next batch, or returns false if there is none
     */
    void refill(BooleanSupplier addOne) {
        if (bytes.get() < LOW_BYTES && isRefilling.compareAndSet(false, true)) {
            try {
                boolean hasMore = true;
                while (hasMore && bytes.get() < HIGH_BYTES) {
                    hasMore = addOne.getAsBoolean();
                }
            } finally {
                isRefilling.set(false);
            }
        }
    }

    void add(RecordBatch batch) {
        bytes.addAndGet(batch.fetchedBytes());
        batches.add(batch);
    }

    @Nullable
    RecordBatch poll() {
        RecordBatch batch = batches.poll();
        if (batch != null) {
            bytes.addAndGet(-batch.fetchedBytes());
        }
        return batch;
    }
}
