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
        return new EventFailure(messageWithin(context));
    }

    protected final String messageWithin(String context) {
        return context + ": " + without(context, String.valueOf(getMessage()));
    }

    /** The message less an aside that would only repeat what is said before it. */
    public static String without(String aside, String message) {
        return message.replace(" (" + aside + ")", "");
    }
}
