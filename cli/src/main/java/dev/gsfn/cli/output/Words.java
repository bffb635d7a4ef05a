package dev.gsfn.cli.output;

/** Small matters of English. */
public final class Words {
    private Words() {}

    /** For a noun whose plural takes an s: "1 function", "2 functions". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
