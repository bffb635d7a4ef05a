package dev.gsfn.pipeline.versions;

import dev.gsfn.problem.Refusal;

/** The command would overwrite work in {@code functions/} that no version holds. */
public final class UnpublishedEdits extends Refusal {
    private static final long serialVersionUID = 1L;

    UnpublishedEdits(String message) {
        super(message);
    }
}
