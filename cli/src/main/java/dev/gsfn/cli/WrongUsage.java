package dev.gsfn.cli;

/** Arguments that parse but make no sense together. */
public final class WrongUsage extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public WrongUsage(String message) {
        super(message);
    }
}
