package dev.gsfn.connect;

import dev.gsfn.connect.value.WireValues;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;

/** Tables to which records are applied as a sink would: upserts that keep what is untouched, and deletes. */
final class Target {
    private final Map<String, Map<Object, Map<String, Object>>> tables = new TreeMap<>();

    void apply(ConnectRecord<?> record) {
        if (!(record.value() instanceof Struct envelope) || envelope.schema().field("after") == null) {
            return;
        }
        Map<Object, Map<String, Object>> rows =
                tables.computeIfAbsent(envelope.getStruct("source").getString("table"), name -> new HashMap<>());
        Object key = WireValues.of(record.key(), record.keySchema());
        Struct after = envelope.getStruct("after");
        if (after == null) {
            rows.remove(key);
            return;
        }
        Map<String, Object> row = rows.computeIfAbsent(key, same -> new TreeMap<>());
        for (Field field : after.schema().fields()) {
            Object value = WireValues.of(after.getWithoutDefault(field.name()), field.schema());
            if (!"__debezium_unavailable_value".equals(value)) {
                row.put(field.name(), value);
            }
        }
    }

    Map<String, Map<Object, Map<String, Object>>> tables() {
        return tables;
    }
}
