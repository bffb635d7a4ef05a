package dev.gsfn.pipeline.run;

import dev.gsfn.engine.Tally;
import dev.gsfn.replay.DeadLetters;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * How a replay went.
 *
 * @param counts by entity, or by table where none matched
 * @param absentColumns those that rules name and rows lacked, as "entity.column"
 * @param suspensions by function, why this run suspended it
 * @param warning something that went wrong and did not affect the output
 */
public record RunReport(
        long events,
        long otherMessages,
        SortedMap<String, Tally.Counts> counts,
        List<String> absentColumns,
        DeadLetters deadLetters,
        SortedMap<String, String> suspensions,
        @Nullable String warning) {}
