package dev.gsfn.kafka.topic;

import static java.util.Objects.requireNonNull;

import dev.gsfn.problem.Refusal;
import dev.gsfn.replay.input.CannotResume;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Merges the records of many partitions in time order, each up to its end offset. It waits until it has the next record
 * of every partition, so the order does not depend on how the fetches arrive.
 */
final class PartitionMerge {
    private static final Duration POLL = Duration.ofMillis(100);

    /** A fetch can be much slower than other requests, as when old segments come from remote storage. */
    private static final int FETCH_TIMEOUT_FACTOR = 4;

    private final Consumer<byte[], byte[]> consumer;
    private final int partitionBytes;
    private final long limit;
    private final Duration timeout;
    private final Map<TopicPartition, Partition> partitions = new HashMap<>();
    private final Queue<Partition> ready = new PriorityQueue<>(Partition.BY_NEXT_RECORD);

    /** The partitions that have not reached their end, and whose next record has not been fetched. */
    private final List<Partition> awaited = new ArrayList<>();

    /**
     * @param partitionBytes how much of one partition to buffer before pausing it
     * @param limit the most records to take from a topic
     */
    PartitionMerge(Consumer<byte[], byte[]> consumer, int partitionBytes, long limit, Duration timeout) {
        this.consumer = consumer;
        this.partitionBytes = partitionBytes;
        this.limit = limit;
        this.timeout = timeout.multipliedBy(FETCH_TIMEOUT_FACTOR);
    }

    /** Continues to these partitions' ends. A new partition is read from its {@code next} offset. */
    void readTo(Collection<Partition> all) {
        List<Partition> added = all.stream()
                .filter(partition -> partitions.get(partition.id) != partition)
                .toList();
        if (!added.isEmpty()) {
            partitions.clear();
            all.forEach(partition -> partitions.put(partition.id, partition));
            consumer.assign(partitions.keySet());
            added.forEach(partition -> consumer.seek(partition.id, partition.next));
        }
        awaited.addAll(all);
    }

    /** False once every partition is known to have reached its end. */
    boolean hasMore() {
        return !ready.isEmpty() || !awaited.isEmpty();
    }

    /** Whether {@link #peek} would have to wait for the broker. */
    boolean mustFetch() {
        settle();
        return !awaited.isEmpty();
    }

    /** The partition whose record comes next, or null once all have reached their ends. */
    @Nullable
    Partition peek() {
        while (mustFetch()) {
            long start = System.nanoTime();
            while (!fetch() && mustFetch()) {
                if (System.nanoTime() - start > timeout.toNanos()) {
                    throw new TimeoutException();
                }
            }
        }
        return ready.peek();
    }

    /** Moves past the record that {@link #peek} found. */
    void advance() {
        Partition partition = ready.remove();
        partition.drop();
        if (++partition.topic.recordsTaken == limit) {
            ready.removeIf(other -> other.topic == partition.topic);
        } else if (partition.hasRecord()) {
            ready.add(partition);
        } else {
            awaited.add(partition);
        }
    }

    private void settle() {
        if (!awaited.isEmpty()) {
            awaited.removeIf(this::settle);
        }
    }

    /** A partition's last offsets may hold aborted records or transaction markers, which are never delivered. */
    private boolean settle(Partition partition) {
        if (partition.topic.recordsTaken >= limit) {
            return true;
        }
        if (partition.hasRecord()) {
            return ready.add(partition);
        }
        boolean isDone = partition.next >= partition.end || consumer.position(partition.id) >= partition.end;
        partition.next = isDone ? Math.max(partition.next, partition.end) : partition.next;
        return isDone;
    }

    /** Polls once, and returns whether it made progress. */
    private boolean fetch() {
        List<TopicPartition> wanted = new ArrayList<>();
        List<TopicPartition> unwanted = new ArrayList<>();
        for (Partition partition : partitions.values()) {
            boolean hasRoom = partition.fetchedBytes() < partitionBytes && partition.topic.recordsTaken < limit;
            (hasRoom && consumer.position(partition.id) < partition.end ? wanted : unwanted).add(partition.id);
        }
        consumer.pause(unwanted);
        consumer.resume(wanted);
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = consumer.poll(POLL);
        } catch (OffsetOutOfRangeException gone) {
            throw lost(
                    requireNonNull(partitions.get(gone.partitions().iterator().next())));
        }
        for (TopicPartition id : records.partitions()) {
            Partition partition = requireNonNull(partitions.get(id));
            for (ConsumerRecord<byte[], byte[]> record : records.records(id)) {
                partition.add(record);
            }
        }
        return !records.isEmpty() || !records.nextOffsets().isEmpty();
    }

    static Refusal lost(Partition partition) {
        return new CannotResume(
                "partition " + partition.id.partition() + " of " + partition.topic.url + " no longer has offset "
                        + partition.next
                        + ", so changes would be missed: its retention has passed that position, or its log was cut"
                        + " back. Have the connector take a new snapshot, and read it into a new output or target");
    }
}
