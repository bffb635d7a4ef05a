package dev.gsfn.guard;

/** Text for a regular expression, whose reads are the only place where a match that backtracks can be stopped. */
public abstract class WatchedText implements CharSequence {
    private final CharSequence text;

    protected WatchedText(CharSequence text) {
        this.text = text;
    }

    /** Throws to stop the match. */
    protected abstract void beforeRead();

    @Override
    public final char charAt(int index) {
        beforeRead();
        return text.charAt(index);
    }

    @Override
    public final int length() {
        return text.length();
    }

    @Override
    public final CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public final String toString() {
        return text.toString();
    }
}
