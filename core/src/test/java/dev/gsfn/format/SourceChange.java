package dev.gsfn.format;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** A change to the table shop.t (id, email, region, amount, notes), as its database saw it. */
record SourceChange(Map<String, Object> before, Map<String, Object> after) {
    static Map<String, Object> row(int id, String email, String region, Integer amount, String notes) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("id", id);
        row.put("email", email);
        row.put("region", region);
        row.put("amount", amount);
        row.put("notes", notes);
        return row;
    }

    String op() {
        return before == null ? "insert" : after == null ? "delete" : "update";
    }

    boolean isUpdate() {
        return before != null && after != null;
    }

    Map<String, Object> current() {
        return after == null ? before : after;
    }

    boolean changes(String column) {
        return !isUpdate() || !Objects.equals(before.get(column), after.get(column));
    }
}
