package dev.gsfn.guard;

import dev.gsfn.problem.EventFailure;
import org.jspecify.annotations.Nullable;

/**
 * User code threw, or passed a limit. The message says what and at which line of the user's code. The exception's
 * own message may quote row values, so it is kept apart until the engine has replaced them with column names.
 */
public final class CodeFailure extends EventFailure {
    private static final long serialVersionUID = 1L;

    private final @Nullable String thrownMessage;

    public CodeFailure(String message, @Nullable String thrownMessage) {
        super(message);
        this.thrownMessage = thrownMessage;
    }

    public @Nullable String thrownMessage() {
        return thrownMessage;
    }

    @Override
    public CodeFailure within(String context) {
        return new CodeFailure(context + ": " + getMessage(), thrownMessage);
    }
}
