package dev.gsfn.function.udf;

import java.util.regex.Pattern;

/** Looks for what a file's text does with a column that it names. */
public final class TextMentions {
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*(?://|#|/?\\*(?:\\*?\\s|/)).*$");

    // In these patterns, % stands for the column's name.
    private static final String QUOTED = "[\"']%[\"']";
    private static final String MEMBER = "(?:\\.%(?!\\w)|\\[" + QUOTED + "])";
    private static final String ASSIGNMENT =
            "(?:" + MEMBER + "\\s*=(?!=)|\\.put\\(" + QUOTED + "\\s*,|[{,]\\s*(?:%|" + QUOTED + ")\\s*:)";
    private static final String COPIED_VALUE =
            "\\s*(?:\\(\\w+\\)\\s*)?\\w+(?:" + MEMBER + "|\\.get\\(" + QUOTED + "\\))?[ \\t]*(?:[,;)}\\r\\n#]|//|$)";
    private static final String REMOVAL = "\\b(?:delete|del)\\s+\\w+" + MEMBER + "|(?m:^)\\s*\\w+\\.pop\\(" + QUOTED;
    private static final String DESTRUCTURING = "\\{[^{}]*(?<!\\w)%(?!\\w)[^{}]*}\\s*=(?!=)";

    private final String text;

    public TextMentions(String text) {
        this.text = COMMENT_LINE.matcher(text).replaceAll("");
    }

    /** Any use of the name but to remove the column or to give it a value may be a read. */
    public Mention of(String column) {
        String rest = pattern(REMOVAL + "|" + ASSIGNMENT, column).matcher(text).replaceAll(" ");
        if (pattern("(?<!\\w)%(?!\\w)", column).matcher(rest).find() || has(DESTRUCTURING, column)) {
            return Mention.READ;
        }
        return has(REMOVAL, column) ? Mention.NAMED : has(ASSIGNMENT, column) ? Mention.ASSIGNED : Mention.NONE;
    }

    /** Whether it gives the column a value that is neither a variable nor another row's value of that column. */
    public boolean computes(String column) {
        return has(ASSIGNMENT + "(?!" + COPIED_VALUE + ")", column);
    }

    private boolean has(String form, String column) {
        return pattern(form, column).matcher(text).find();
    }

    private static Pattern pattern(String form, String column) {
        return Pattern.compile(form.replace("%", Pattern.quote(column)));
    }
}
