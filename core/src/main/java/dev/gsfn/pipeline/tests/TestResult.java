package dev.gsfn.pipeline.tests;

import dev.gsfn.problem.Location;
import dev.gsfn.problem.Problem;
import java.time.Duration;
import java.util.List;

/**
 * How one test went.
 *
 * @param location the expected file of a replay, or the line of a function case
 * @param problems empty if it passed
 * @param updated whether its expected file was written
 */
public record TestResult(String name, Location location, List<Problem> problems, boolean updated, Duration time) {
    public boolean passed() {
        return problems.isEmpty();
    }

    /** Whether it is a replay that ran to its end, and gave other events than its expected file holds. */
    public boolean differsFromExpected() {
        return location.file().endsWith(GoldenReplay.EXPECTED)
                && problems.stream()
                        .map(Problem::location)
                        .anyMatch(place -> place != null
                                && place.line() > 0
                                && place.file().equals(location.file()));
    }
}
