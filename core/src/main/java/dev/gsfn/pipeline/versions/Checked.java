package dev.gsfn.pipeline.versions;

import dev.gsfn.function.Signature;
import dev.gsfn.problem.Problem;
import java.util.List;

/**
 * What passed the checks.
 *
 * @param stateFields one note for each field that makes rows go through on one thread
 */
public record Checked(List<Signature> functions, int udfs, int entities, List<Problem> stateFields) {
    public List<String> functionNames() {
        return functions.stream().map(Signature::name).toList();
    }
}
