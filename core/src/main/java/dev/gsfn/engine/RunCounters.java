package dev.gsfn.engine;

import dev.gsfn.function.CustomFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The counts for a sequence of changes, and the {@link ReplayState} after them. */
public final class RunCounters {
    /**
     * The changes of one entity or unmatched table. If only a binding failed, a change counts as failed and written.
     */
    public static final class Counts {
        long read;
        long written;
        long failed;

        public long read() {
            return read;
        }

        public long written() {
            return written;
        }

        public long failed() {
            return failed;
        }
    }

    /** One custom function's calls. */
    public static final class Usage {
        private final String function;
        long calls;
        long failures;
        long slow;

        Usage(String function) {
            this.function = function;
        }

        public String function() {
            return function;
        }

        public long calls() {
            return calls;
        }

        public long failures() {
            return failures;
        }

        public long slow() {
            return slow;
        }
    }

    private final Map<String, Counts> counts = new HashMap<>();
    private @Nullable Usage[] usages = {};
    private final ReplayState start;
    private ReplayState state;

    // Most changes are of the same entity as the one before.
    private @Nullable Counts latest;
    private String latestLabel = "";

    public RunCounters(ReplayState start) {
        this.start = start;
        state = start;
    }

    /** Whether these changes would have had the same results if they had started from the actual state. */
    public boolean followsFrom(ReplayState actual) {
        if (start.agreesWith(actual)) {
            return true;
        }
        // At the start of a run every thread learns the same columns. Knowing them earlier can only prevent a failure,
        // so if nothing failed, the work need not be redone.
        for (Counts entity : counts.values()) {
            if (entity.failed > 0) {
                return false;
            }
        }
        for (Map.Entry<String, KnownColumns> table : state.known().entrySet()) {
            if (!table.getValue()
                    .remembered()
                    .equals(start.knownColumnsOf(table.getKey()).remembered())) {
                return false;
            }
        }
        return start.withKnown(state.known()).agreesWith(actual);
    }

    public ReplayState state() {
        return state;
    }

    public SortedMap<String, Counts> counts() {
        return new TreeMap<>(counts);
    }

    public List<Usage> usages() {
        List<Usage> used = new ArrayList<>();
        for (Usage usage : usages) {
            if (usage != null) {
                used.add(usage);
            }
        }
        return used;
    }

    /** Adds the counts of the changes that came next. */
    public void add(RunCounters next) {
        for (Map.Entry<String, Counts> entry : next.counts.entrySet()) {
            Counts sum = countsOf(entry.getKey());
            sum.read += entry.getValue().read;
            sum.written += entry.getValue().written;
            sum.failed += entry.getValue().failed;
        }
        for (int index = 0; index < next.usages.length; index++) {
            Usage usage = next.usages[index];
            if (usage != null) {
                Usage sum = usageOf(index, usage.function);
                sum.calls += usage.calls;
                sum.failures += usage.failures;
                sum.slow += usage.slow;
            }
        }
        state = next.state;
    }

    Counts countsOf(String label) {
        Counts found = latest;
        if (found == null || !label.equals(latestLabel)) {
            found = counts.computeIfAbsent(label, absent -> new Counts());
            latest = found;
            latestLabel = label;
        }
        return found;
    }

    Usage usageOf(CustomFunction function) {
        return usageOf(function.index(), function.signature().name());
    }

    private Usage usageOf(int index, String function) {
        if (index >= usages.length) {
            usages = Arrays.copyOf(usages, index + 1);
        }
        Usage usage = usages[index];
        if (usage == null) {
            usage = new Usage(function);
            usages[index] = usage;
        }
        return usage;
    }

    void succeeded(CustomFunction function) {
        if (state.streaks().containsKey(function.signature().name())) {
            state = state.withStreak(function.signature().name(), 0);
        }
    }

    void failed(CustomFunction function, int suspendAfter, String how) {
        String name = function.signature().name();
        int streak = state.streaks().getOrDefault(name, 0) + 1;
        state = state.withStreak(name, streak);
        if (streak >= suspendAfter) {
            state = state.withSuspension(name, "failed " + streak + " times in a row, " + how);
        }
    }

    public void learnt(String table, KnownColumns known) {
        state = state.withKnown(table, known);
    }

    public void sawColumns(String table, ReplayState.Columns seen) {
        ReplayState.Columns known = state.columnsOf(table);
        if (known.isWhole() != seen.isWhole() || !known.names().equals(seen.names())) {
            state = state.withColumns(table, seen);
        }
    }
}
