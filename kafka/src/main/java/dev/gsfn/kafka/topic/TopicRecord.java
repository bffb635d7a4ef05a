package dev.gsfn.kafka.topic;

import dev.gsfn.kafka.avro.AvroSchema;
import dev.gsfn.problem.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record whose schemas have been fetched, so that any thread can decode it. */
record TopicRecord(
        Topic topic, int partition, long offset, long timestamp, Part key, Part value, List<Header> headers) {
    /**
     * A key, a value or a header's value.
     *
     * @param start where its data begins, after any schema's id
     * @param schema null unless it is Avro
     */
    // Parts are never compared, and copying the bytes would slow every record.
    @SuppressWarnings("ArrayRecordComponent")
    record Part(
            byte @Nullable [] bytes, int start, @Nullable AvroSchema schema) {
        long jsonSize() {
            return bytes == null ? 0 : schema == null ? bytes.length : schema.jsonSize(1, bytes.length);
        }
    }

    record Header(String name, Part value) {}

    /** The rough size of the names and numbers around the parts. */
    private static final int FRAME_BYTES = 100;

    long jsonSize() {
        long size = FRAME_BYTES + key.jsonSize() + value.jsonSize();
        for (int index = 0; index < headers.size(); index++) {
            size += FRAME_BYTES + headers.get(index).value().jsonSize();
        }
        return size;
    }

    Place place() {
        return new Place(topic, partition, offset);
    }

    record Place(Topic topic, int partition, long offset) {
        Location location() {
            return Location.of(topic.url + ", partition " + partition + ", offset " + offset);
        }
    }
}
