package dev.gsfn.pipeline.run.follow;

import dev.gsfn.engine.Standing;
import dev.gsfn.engine.Tally;
import dev.gsfn.pipeline.run.RunHealth;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;

/** Gathers what chunks add up to under one installation, and records it now and then. */
final class LiveHealth implements Consumer<Tally> {
    private static final long INTERVAL_NANOS = 1_000_000_000;

    private final RunHealth health;
    private final Consumer<String> notices;
    private final Set<String> announced;
    private Tally unrecorded;
    private long recordedAt = System.nanoTime();
    private boolean hasWarned;

    LiveHealth(RunHealth health, Consumer<String> notices) {
        this.health = health;
        this.notices = notices;
        unrecorded = new Tally(health.start());
        announced = new HashSet<>(health.start().suspensions().keySet());
    }

    Standing start() {
        return health.start();
    }

    @Override
    public synchronized void accept(Tally chunk) {
        unrecorded.add(chunk);
    }

    synchronized SortedMap<String, String> suspensions() {
        return health.newSuspensions(unrecorded);
    }

    /** A suspension is due at once, and counts once a second. */
    void recordIfDue() {
        if (System.nanoTime() - recordedAt > INTERVAL_NANOS
                || !announced.containsAll(suspensions().keySet())) {
            record();
        }
    }

    void record() {
        Tally tally = take();
        recordedAt = System.nanoTime();
        String warning = health.record(tally);
        if (warning != null && !hasWarned) {
            hasWarned = true;
            notices.accept(warning);
        }
        health.newSuspensions(tally).forEach((function, reason) -> {
            if (announced.add(function)) {
                notices.accept("Function " + function + " is suspended until the next install: it " + reason + ".");
            }
        });
    }

    private synchronized Tally take() {
        Tally taken = unrecorded;
        unrecorded = new Tally(taken.standing());
        return taken;
    }
}
