package dev.gsfn.kafka.topic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.json.Whitespace;
import dev.gsfn.kafka.registry.SchemaRegistry;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Refusal;
import dev.gsfn.records.AddedFields;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Finds what is needed to decode each record: its schemas, and its topic's format. */
final class RecordSchemas {
    /** Confluent's framing is a zero byte followed by a four-byte schema id. */
    private static final int FRAMING_BYTES = 5;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private final @Nullable SchemaRegistry registry;
    private @Nullable Format stated;
    private Format otherwise = Formats.DEBEZIUM;

    RecordSchemas(@Nullable SchemaRegistry registry) {
        this.registry = registry;
    }

    void expect(@Nullable Format format, boolean allowsRows) {
        stated = format;
        // For a bare row, Debezium's codec fails with advice on how to name the table.
        otherwise = allowsRows ? Formats.ROWS : Formats.DEBEZIUM;
    }

    /** A schema that cannot be fetched ends the run, since every later record that uses it would fail too. */
    TopicRecord resolve(ConsumerRecord<byte[], byte[]> record, Topic topic) {
        try {
            TopicRecord.Part value = partOf(record.value());
            if (topic.format == null) {
                topic.format = stated == null ? formatOf(value) : stated;
            }
            return new TopicRecord(
                    topic,
                    record.partition(),
                    record.offset(),
                    record.timestamp(),
                    partOf(record.key()),
                    value,
                    headersOf(record));
        } catch (EventFailure failure) {
            throw new Refusal(
                    new TopicRecord.Place(topic, record.partition(), record.offset()).location(),
                    requireNonNull(failure.getMessage()));
        }
    }

    private TopicRecord.Part partOf(byte @Nullable [] bytes) {
        if (bytes == null || bytes.length < FRAMING_BYTES || bytes[0] != 0) {
            return new TopicRecord.Part(bytes, 0, null);
        }
        if (registry == null) {
            throw new EventFailure("the record starts with a schema's id, as Avro from a registry does;"
                    + " name the registry with --schema-registry URL");
        }
        int id = (int) INTS.get(bytes, 1);
        return new TopicRecord.Part(bytes, FRAMING_BYTES, registry.schemaOf(id).orElse(null));
    }

    /** Only Debezium's own headers are checked for framing. Any other that starts with a zero may be a number. */
    private List<TopicRecord.Header> headersOf(ConsumerRecord<byte[], byte[]> record) {
        List<TopicRecord.Header> headers = new ArrayList<>(0);
        for (Header header : record.headers()) {
            headers.add(new TopicRecord.Header(
                    header.key(),
                    header.key().startsWith(AddedFields.PREFIX)
                            ? partOf(header.value())
                            : new TopicRecord.Part(header.value(), 0, null)));
        }
        return headers;
    }

    /** Returns null if the value does not show its format. A malformed value is reported later, when it is decoded. */
    private @Nullable Format formatOf(TopicRecord.Part value) {
        if (value.schema() != null) {
            return Formats.DEBEZIUM;
        }
        try {
            OutlinedLines lines = new OutlinedLines();
            RecordLines.writePart(value, lines);
            byte[] json = JsonScanner.padded(lines.out().toByteArray());
            int start = Whitespace.skip(json, 0);
            if (json[start] != '{') {
                return null;
            }
            return requireNonNullElse(Formats.recognise(new JsonScanner().object(json, start)), otherwise);
        } catch (EventFailure malformed) {
            return null;
        }
    }
}
