package dev.gsfn.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A target that applies plain events, with inserts and updates as upserts. */
final class Replica {
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Line(
            String op, String table, Map<String, Object> key, Map<String, Object> before, Map<String, Object> after) {}

    private Replica() {}

    /** The rows that the events leave, without their nulls, by the value of the key column. */
    static Map<Object, Map<String, Object>> of(List<String> plain, String key) {
        Map<Object, Map<String, Object>> rows = new HashMap<>();
        for (String text : plain) {
            Line line = parse(text);
            Map<String, Object> identity =
                    line.before() != null && line.before().get(key) != null ? line.before() : line.after();
            Map<String, Object> row = new HashMap<>(requireNonNullElse(rows.remove(identity.get(key)), Map.of()));
            if (line.after() != null) {
                row.putAll(line.after());
                rows.put(row.get(key), Tool.withoutNulls(row));
            }
        }
        return rows;
    }

    private static Line parse(String text) {
        try {
            return JSON.readValue(text.replace('\'', '"'), Line.class);
        } catch (JsonProcessingException failure) {
            throw new AssertionError(text, failure);
        }
    }
}
