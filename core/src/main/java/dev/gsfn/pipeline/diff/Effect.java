package dev.gsfn.pipeline.diff;

/** A way in which the head's result for one change differs from the base's, in the order of a report. */
public enum Effect {
    FAILED("newly fails"),
    RECOVERED("no longer fails"),
    SKIPPED("newly skipped"),
    KEPT("no longer skipped"),
    KIND("changes kind"),
    TABLE("goes to another table"),
    KEY("gets another key"),
    VANISHED("vanishes"),
    APPEARED("appears"),
    TYPE("changes type"),
    VALUE("changes value"),
    PREVIOUS("differs in the previous image only");

    private final String words;

    Effect(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }
}
