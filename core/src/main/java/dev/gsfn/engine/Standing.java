package dev.gsfn.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that earlier changes mean for later ones. Work that began from another standing than the true one is done again.
 *
 * @param streaks by function, its failures in a row, where it has any
 * @param suspensions by function, why it is suspended
 * @param columns by table, for formats whose updates leave columns out
 */
public record Standing(Map<String, Integer> streaks, Map<String, String> suspensions, Map<String, Columns> columns) {
    public static final Standing FRESH = new Standing(Map.of(), Map.of(), Map.of());

    private static final Columns NONE_SEEN = new Columns(List.of(), false);

    /** @param isWhole whether an insert has shown all of them */
    public record Columns(List<String> names, boolean isWhole) {}

    public boolean agreesWith(Standing other) {
        return streaks.equals(other.streaks) && suspensions.equals(other.suspensions) && columns.equals(other.columns);
    }

    boolean isCalm() {
        return streaks.isEmpty() && suspensions.isEmpty();
    }

    Columns columnsOf(String table) {
        return columns.getOrDefault(table, NONE_SEEN);
    }

    Standing withStreak(String function, int streak) {
        return new Standing(with(streaks, function, streak == 0 ? null : streak), suspensions, columns);
    }

    Standing withSuspension(String function, String reason) {
        return new Standing(streaks, with(suspensions, function, reason), columns);
    }

    Standing withColumns(String table, Columns seen) {
        return new Standing(streaks, suspensions, with(columns, table, seen));
    }

    private static <V> Map<String, V> with(Map<String, V> map, String key, @Nullable V value) {
        Map<String, V> copy = new HashMap<>(map);
        copy.compute(key, (same, old) -> value);
        return copy;
    }
}
