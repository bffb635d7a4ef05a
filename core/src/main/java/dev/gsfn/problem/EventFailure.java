package dev.gsfn.problem;

/**
 * Fails one event. The message quotes no row value; each layer that it passes adds what it knows with
 * {@link #within}. It has no stack trace, since a run may meet millions.
 */
public class EventFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public EventFailure(String message) {
        super(message, null, false, false);
    }

    /** The same failure, saying first where it happened, as in "column email". */
    public EventFailure within(String context) {
        return new EventFailure(context + ": " + getMessage());
    }
}
