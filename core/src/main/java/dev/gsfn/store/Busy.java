package dev.gsfn.store;

import dev.gsfn.problem.Refusal;

/** Another command is changing the project. */
public final class Busy extends Refusal {
    private static final long serialVersionUID = 1L;

    Busy(String message) {
        super(message);
    }
}
