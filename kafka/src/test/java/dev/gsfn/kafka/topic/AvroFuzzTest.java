package dev.gsfn.kafka.topic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.gsfn.format.CodecOptions;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.json.JsonValues;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.kafka.avro.AvroSchema;
import dev.gsfn.kafka.avro.ContainerSource;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Refusal;
import dev.gsfn.replay.input.Chunk;
import dev.gsfn.replay.input.EventCursor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** An input is a container file, or a schema on one line and then a value, or else a topic's record. */
class AvroFuzzTest {
    /** A few bytes can claim any number of empty records. */
    private static final int MOST_CHUNKS = 10;

    @FuzzTest
    void givesOneLineOfJsonOrSaysWhyNot(byte[] input) throws IOException {
        String text = new String(input, ISO_8859_1);
        int lineEnd = text.indexOf('\n');
        if (text.startsWith("Obj")) {
            readContainer(input);
        } else if (text.startsWith("{\"type\"") && lineEnd > 0) {
            readValue(text.substring(0, lineEnd), Arrays.copyOfRange(input, lineEnd + 1, input.length));
        } else {
            readRecord(input);
        }
    }

    private static void readContainer(byte[] file) throws IOException {
        try (ContainerSource source = new ContainerSource(new ByteArrayInputStream(file), "in.avro")) {
            Chunk chunk = new Chunk();
            EventCursor cursor = new EventCursor(new CodecOptions(null, false));
            for (int count = 0; count < MOST_CHUNKS && source.read(chunk); count++) {
                cursor.open(chunk);
                assertThat(chunk.length()).isPositive();
            }
        } catch (Refusal refused) {
            assertThat(refused).hasMessageContaining("Cannot read in.avro");
        }
    }

    private static void readValue(String schema, byte[] value) {
        OutlinedLines lines = new OutlinedLines();
        int outline;
        try {
            outline = RecordLines.writePart(new TopicRecord.Part(value, 0, AvroSchema.parse(schema, List.of())), lines);
        } catch (EventFailure refused) {
            return;
        }
        String line = lines.out().toString();
        checkLine(outline, lines);
        try {
            JsonValues.parse(line);
        } catch (EventFailure failure) {
            // Well-formed Avro may still repeat a map's key, or pass the limits on any event.
            assertThat(failure).hasMessageFindingMatch("twice|deep|surrogate");
        }
    }

    private static void readRecord(byte[] bytes) {
        ConsumerRecord<byte[], byte[]> sent = new ConsumerRecord<>("t", 0, 0, bytes, bytes);
        sent.headers().add("__debezium.oldkey", bytes).add("trace", bytes);
        TopicRecord record;
        try {
            record = new RecordSchemas(null).resolve(sent, new Topic("t", "id", "kafka://broker/t"));
        } catch (Refusal framed) {
            assertThat(bytes[0]).isZero();
            return;
        }
        OutlinedLines lines = new OutlinedLines();
        try {
            checkLine(RecordLines.write(record, lines), lines);
        } catch (EventFailure unreadable) {
            lines = new OutlinedLines();
            checkLine(RecordLines.writeUnreadable(record, lines), lines);
            assertThat(JsonValues.parse(lines.out().toString())).isNotNull();
        }
    }

    /** A line that keeps its outline must be one that the scanner accepts, and reads alike. */
    private static void checkLine(int outline, OutlinedLines lines) {
        assertThat(lines.out().toByteArray()).doesNotContain((byte) '\n');
        lines.endLine(outline);
        byte[] bytes = JsonScanner.padded(lines.out().toByteArray());
        JsonObject outlined = lines.read(0, bytes, 0, new JsonScanner());
        if (outlined != null) {
            assertAlike(outlined, assertDoesNotThrow(() -> new JsonScanner().object(bytes, 0)));
        }
    }

    private static void assertAlike(JsonObject outlined, JsonObject scanned) {
        assertThat(outlined.layout().names()).isEqualTo(scanned.layout().names());
        assertThat(outlined.spans()).isEqualTo(scanned.spans());
        assertThat(outlined.end()).isEqualTo(scanned.end());
        int payload = scanned.layout().names().indexOf("payload");
        try {
            JsonObject row = scanned.object(payload);
            if (row != null) {
                assertAlike(outlined.object(payload), row);
            }
        } catch (EventFailure repeatedKey) {
            assertThat(repeatedKey).hasMessageContaining("twice");
        }
    }
}
