package dev.gsfn.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;

/** Between lines of a key, a tab and a value, and the records that Kafka's JsonConverter makes of them. */
final class JsonRecords {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final JsonConverter converter = new JsonConverter();
    private final boolean hasSchemas;

    JsonRecords(boolean hasSchemas) {
        this.hasSchemas = hasSchemas;
        converter.configure(Map.of("schemas.enable", hasSchemas, "replace.null.with.default", false), false);
    }

    SinkRecord read(String line) {
        String[] parts = line.split("\t", 2);
        SchemaAndValue key = converter.toConnectData("", bytes(parts[0]));
        SchemaAndValue value = converter.toConnectData("", bytes(parts[1]));
        return new SinkRecord("shop.public.orders", 0, key.schema(), key.value(), value.schema(), value.value(), 7);
    }

    static byte[] bytes(String json) {
        return json.equals("null") ? null : json.getBytes(UTF_8);
    }

    String write(SinkRecord record) {
        return text(record.keySchema(), record.key()) + "\t" + text(record.valueSchema(), record.value());
    }

    private String text(Schema schema, Object value) {
        return value == null ? "null" : new String(converter.fromConnectData("", schema, value), UTF_8);
    }

    /** A record's key and value. A previous image that was cut to its key has nulls for the rest here, so nulls are left out. */
    List<JsonNode> content(SinkRecord record) {
        JsonNode value = payload(record.valueSchema(), record.value());
        if (value.get("before") instanceof ObjectNode before) {
            before.properties().removeIf(column -> column.getValue().isNull());
        }
        return List.of(payload(record.keySchema(), record.key()), value);
    }

    private JsonNode payload(Schema schema, Object value) {
        try {
            JsonNode json = JSON.readTree(text(schema, value));
            return hasSchemas && value != null ? json.get("payload") : json;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
