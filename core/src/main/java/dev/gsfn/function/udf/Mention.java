package dev.gsfn.function.udf;

/** What a file's text shows of its interest in a column, for rows that it copies into a map of its own. */
public enum Mention {
    NONE,
    /** The name occurs in it. */
    NAMED,
    /** It asks some map for that name. */
    READ
}
