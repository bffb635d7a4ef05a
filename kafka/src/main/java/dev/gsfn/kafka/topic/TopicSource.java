package dev.gsfn.kafka.topic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gsfn.engine.Rules;
import dev.gsfn.format.Format;
import dev.gsfn.kafka.registry.SchemaRegistry;
import dev.gsfn.problem.Refusal;
import dev.gsfn.replay.input.Chunk;
import dev.gsfn.replay.input.Position;
import dev.gsfn.replay.input.Source;
import dev.gsfn.replay.input.SourceProvider;
import dev.gsfn.replay.input.SourceUrl;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the committed records of some topics, up to the end offsets found at the start. When following, it keeps
 * polling for new end offsets. It joins no group, and stores nothing on the broker.
 */
public final class TopicSource implements Source {
    private static final Duration IDLE = Duration.ofMillis(100);
    private static final Duration BETWEEN_LISTINGS = Duration.ofSeconds(5);

    /** The fetch buffer for all partitions together. With very many partitions, the minimum for each overrides it. */
    private static final int FETCHED_BYTES = 16 << 20;

    private static final int LEAST_PARTITION_BYTES = 16 << 10;
    private static final int MOST_PARTITION_BYTES = 1 << 20;

    /** A connector sends a tombstone straight after its delete, but other producers' records may come between. */
    private static final int RECENT_OFFSETS = 32;

    private final TopicUrl url;
    private final String name;
    private final SourceProvider.Options options;
    private final ClientSettings settings;
    private final RecordSchemas schemas;
    private final Cluster cluster;
    private final BatchReader batches;
    private final BatchQueue ahead = new BatchQueue();
    private final AtomicLong bytesRead = new AtomicLong();

    private volatile @Nullable Consumer<byte[], byte[]> consumer;
    private volatile @Nullable Rules rules;
    private volatile boolean isClosed;
    private @Nullable Subscription subscription;
    private @Nullable PartitionMerge merge;
    private @Nullable RuntimeException failureAhead;
    private int partitionBytes;
    private Position reached = Position.NONE;
    private long recordsSincePosition;
    private long listedAt = System.nanoTime();
    private boolean isCutOff;

    public TopicSource(SourceUrl source) {
        url = TopicUrl.parse(source);
        name = source.name();
        options = source.options();
        settings = new ClientSettings(options.kafkaConfig());
        try {
            schemas = new RecordSchemas(settings.registry(options.schemaRegistry()));
            cluster = new Cluster(url, settings);
        } catch (KafkaException failure) {
            throw Cluster.explain(failure, url, settings);
        }
        batches = new BatchReader(schemas, () -> rules);
    }

    @Override
    public boolean canResume() {
        return true;
    }

    @Override
    public void expect(@Nullable Format stated, boolean allowsRows) {
        schemas.expect(stated, allowsRows);
    }

    @Override
    public void useRules(Rules inForce) {
        rules = inForce;
    }

    @Override
    public synchronized void start(Position from) {
        Subscription started = new Subscription(url, from);
        try {
            List<TopicDescription> topics = cluster.topics();
            int partitions =
                    topics.stream().mapToInt(topic -> topic.partitions().size()).sum();
            partitionBytes =
                    Math.max(LEAST_PARTITION_BYTES, Math.min(MOST_PARTITION_BYTES, FETCHED_BYTES / partitions));
            Consumer<byte[], byte[]> opened = cluster.newConsumer(partitionBytes);
            consumer = opened;
            started.add(topics, opened);
            started.extend(opened);
        } catch (KafkaException failure) {
            throw Cluster.explain(failure, url, settings);
        }
        subscription = started;
        reached = from;
    }

    @Override
    public synchronized @Nullable Source recent() {
        if (reached.isNone()) {
            return null;
        }
        PartitionMerge tails = newMerge(requireNonNull(subscription).lastRead(RECENT_OFFSETS), Long.MAX_VALUE);
        return new Source() {
            @Override
            public boolean read(Chunk chunk) {
                synchronized (TopicSource.this) {
                    try {
                        RecordBatch batch = isClosed ? null : batches.read(tails);
                        return batch != null && batch.size() > 0 && handOver(batch, chunk);
                    } catch (KafkaException failure) {
                        throw Cluster.explain(failure, url, settings);
                    }
                }
            }

            @Override
            public void close() {}
        };
    }

    private PartitionMerge newMerge(List<Partition> partitions, long limit) {
        PartitionMerge made = new PartitionMerge(requireNonNull(consumer), partitionBytes, limit, settings.timeout());
        made.readTo(partitions);
        return made;
    }

    @Override
    public boolean read(Chunk chunk) {
        RecordBatch batch = ahead.poll();
        return handOver(batch == null ? awaitBatch() : batch, chunk);
    }

    private boolean handOver(@Nullable RecordBatch batch, Chunk chunk) {
        if (batch != null) {
            bytesRead.addAndGet(batch.fetchedBytes());
            batch.putInto(chunk, name);
        }
        return batch != null;
    }

    @Override
    public void readAhead() {
        ahead.refill(this::readOneAhead);
    }

    /** It queues the batch while it holds the lock, so that {@link #awaitBatch} cannot overtake it. */
    private synchronized boolean readOneAhead() {
        if (isClosed || merge == null || !merge.hasMore() || failureAhead != null) {
            return false;
        }
        try {
            RecordBatch batch = readNow();
            if (batch != null) {
                ahead.add(batch);
            }
            return batch != null;
        } catch (Refusal | KafkaException failure) {
            failureAhead = failure;
            return false;
        }
    }

    /** Returns null at the end. */
    private synchronized @Nullable RecordBatch awaitBatch() {
        while (!isClosed) {
            try {
                RecordBatch batch = nextInOrder();
                isCutOff = false;
                if (batch != null || !options.follows()) {
                    return batch;
                }
                LockSupport.parkNanos(IDLE.toNanos());
            } catch (WakeupException closing) {
                return null;
            } catch (RetriableException failure) {
                waitOut(Cluster.explain(failure, url, settings));
            } catch (SchemaRegistry.Unreachable failure) {
                waitOut(failure);
            } catch (KafkaException failure) {
                throw Cluster.explain(failure, url, settings);
            }
        }
        return null;
    }

    private @Nullable RecordBatch nextInOrder() {
        RecordBatch queued = ahead.poll();
        if (queued != null) {
            return queued;
        }
        RuntimeException failure = failureAhead;
        failureAhead = null;
        if (failure != null) {
            throw failure;
        }
        return readNow();
    }

    /** A run that follows must survive a restart of the servers. */
    private void waitOut(Refusal outage) {
        if (!options.follows()) {
            throw outage;
        }
        if (!isCutOff && !isClosed) {
            options.notices().accept(outage.getMessage() + " Trying again.");
        }
        isCutOff = true;
        LockSupport.parkNanos(IDLE.multipliedBy(10).toNanos());
    }

    /** Returns null if there is no new record and the position has not moved. */
    private @Nullable RecordBatch readNow() {
        Subscription partitions = requireNonNull(subscription);
        if (merge == null) {
            merge = newMerge(partitions.partitions(), requireNonNullElse(options.limit(), Long.MAX_VALUE));
        } else if (options.follows() && merge.peek() == null) {
            lookForMore(partitions, merge);
        }
        RecordBatch batch = batches.read(merge);
        int count = batch.size();
        recordsSincePosition += count;
        // A position grows with the number of partitions, so with very many, only some chunks carry one.
        if (count > 0 && recordsSincePosition < partitions.size() && merge.hasMore()) {
            return batch;
        }
        Position position = partitions.position();
        boolean hasMoved = count > 0 || !position.equals(reached);
        batch.endAt(position);
        reached = position;
        recordsSincePosition = 0;
        return hasMoved ? batch : null;
    }

    private void lookForMore(Subscription partitions, PartitionMerge idle) {
        if (System.nanoTime() - listedAt > BETWEEN_LISTINGS.toNanos()) {
            partitions.add(cluster.topics(), requireNonNull(consumer));
            listedAt = System.nanoTime();
        }
        partitions.extend(requireNonNull(consumer));
        idle.readTo(partitions.partitions());
    }

    @Override
    public synchronized @Nullable String shortenedPart() {
        return requireNonNull(subscription).partitions().stream()
                .filter(partition -> partition.beginning > 0)
                .map(partition -> partition.topic.url)
                .findFirst()
                .orElse(null);
    }

    @Override
    public synchronized Position endedAt() {
        return reached;
    }

    @Override
    public long bytesRead() {
        return bytesRead.get();
    }

    @Override
    public void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        cluster.close();
        Consumer<byte[], byte[]> open = consumer;
        if (open != null) {
            open.wakeup();
            synchronized (this) {
                open.close(CloseOptions.timeout(Duration.ZERO));
            }
        }
    }
}
