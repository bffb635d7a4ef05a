package dev.gsfn.config;

/** A project's {@code gsfn.yaml}. */
public record Settings(
        String pipeline, int keepVersions, Unmatched unmatched, OnError onError, int suspendAfter, Limits limits) {

    /** What becomes of a table that no entity matches. */
    public enum Unmatched {
        FAIL,
        PASS,
        SKIP
    }

    public enum OnError {
        FAIL,
        CONTINUE
    }

    public static Settings defaults(String pipeline) {
        return new Settings(pipeline, 20, Unmatched.FAIL, OnError.FAIL, 10, Limits.DEFAULT);
    }
}
