package dev.gsfn.replay;

import dev.gsfn.engine.Standing;
import dev.gsfn.engine.Tally;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the committed chunks have left. Only the thread whose turn it is changes it. */
final class Ledger {
    /** A tombstone follows its delete at once in its partition, so only recent deletes need be kept. */
    private static final int DELETES_KEPT = 20_000;

    private final Tally tally;
    private final Map<String, Fate> fates = new LinkedHashMap<>();
    private final AtomicLong events = new AtomicLong();
    private volatile Standing standing;
    private long otherMessages;

    Ledger(Standing start) {
        tally = new Tally(start);
        standing = start;
    }

    void add(ChunkResult result) {
        tally.add(result.tally);
        standing = tally.standing();
        events.addAndGet(result.events);
        otherMessages += result.otherMessages;
        keepFates(result);
    }

    /** Ends all streaks and suspensions. */
    void pardon() {
        standing = new Standing(Map.of(), Map.of(), standing.columns());
    }

    /** Forgets what changes showed about rules that have since been edited. */
    void dropMarks() {
        Standing old = standing;
        standing = new Standing(old.streaks(), old.suspensions(), old.columns());
    }

    void keepFates(ChunkResult result) {
        for (Map.Entry<String, Fate> delete : result.fates.entrySet()) {
            fates.remove(delete.getKey());
            fates.put(delete.getKey(), delete.getValue());
            if (fates.size() > DELETES_KEPT) {
                fates.remove(fates.keySet().iterator().next());
            }
        }
    }

    /** Any thread may ask, for a guess at what its chunk will follow. */
    Standing standing() {
        return standing;
    }

    @Nullable
    Fate fateOf(String key) {
        return fates.get(key);
    }

    Tally tally() {
        return tally;
    }

    long events() {
        return events.get();
    }

    long otherMessages() {
        return otherMessages;
    }
}
