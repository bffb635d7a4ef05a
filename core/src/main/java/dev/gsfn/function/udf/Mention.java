package dev.gsfn.function.udf;

/** What a file's text shows of its interest in a column, for rows that it copies into a map of its own. */
public enum Mention {
    NONE,
    /** It only gives the column values. */
    ASSIGNED,
    /** The name occurs in it. */
    NAMED,
    /** It may ask some map for that name. */
    READ
}
