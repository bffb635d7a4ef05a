package dev.gsfn.problem;

import java.util.List;
import java.util.stream.Collectors;

/** Ends a command for reasons that its user can mend. Anything else that is thrown is a fault in gsfn. */
public class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    public Refusal(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public Refusal(String message) {
        this(List.of(Problem.of(message)));
    }

    public Refusal(Location location, String message) {
        this(List.of(Problem.at(location, message)));
    }

    public static void ifAny(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new Refusal(problems);
        }
    }

    public List<Problem> problems() {
        return problems;
    }
}
