package dev.gsfn.kafka.topic;

import dev.gsfn.engine.Rules;
import dev.gsfn.problem.Refusal;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Cuts merged records into batches that each fill one chunk. */
record BatchReader(RecordSchemas schemas, Supplier<@Nullable Rules> rules) {
    /**
     * The batch is empty at the end. It throws only before taking the first record, so that no record is taken and then
     * lost.
     */
    RecordBatch read(PartitionMerge from) {
        RecordBatch batch = new RecordBatch(rules);
        try {
            for (Partition next = from.peek();
                    next != null && !batch.isFull();
                    next = from.mustFetch() ? null : from.peek()) {
                ConsumerRecord<byte[], byte[]> record = next.peek();
                if (!batch.add(schemas.resolve(record, next.topic), Partition.sizeOf(record))) {
                    break;
                }
                from.advance();
            }
        } catch (Refusal | KafkaException failure) {
            if (batch.size() == 0) {
                throw failure;
            }
            // Return the earlier records first. The next read hits the failure again.
        }
        return batch;
    }
}
