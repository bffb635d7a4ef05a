package dev.gsfn.pipeline.versions;

/** Hears how far the checks have come. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (step, done, total) -> {};

    /** A step, such as "Checking orders", begins after {@code done} of the {@code total}. */
    void begin(String step, int done, int total);
}
