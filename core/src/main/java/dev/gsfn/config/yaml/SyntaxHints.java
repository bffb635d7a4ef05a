package dev.gsfn.config.yaml;

import static java.util.Objects.requireNonNullElse;

import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Says what to do where YAML's syntax gets in the way of calls, types and patterns. */
final class SyntaxHints {
    static final String BARE_STAR =
            "YAML reads a leading * as an alias; put the value in double quotes, as in table: \"*\"";
    static final String COMMA_IN_FLOW = "inside { } or [ ], YAML ends a value at its first comma;"
            + " put the whole value in double quotes, or write each key on a line of its own";
    static final String TAG =
            "YAML reads a leading ! as a tag; write not(...) to negate, or put the value in double quotes";

    private SyntaxHints() {}

    /** Whether a value such as {@code decimal(12,2)} ended inside its brackets. */
    static boolean isCutAtComma(String value, String file, int end) {
        return opensBracket(value) && file.substring(end).stripLeading().startsWith(",");
    }

    static String explain(MarkedYAMLException wrong, String line) {
        String problem = wrong.getProblem();
        String context = requireNonNullElse(wrong.getContext(), "");
        String before =
                line.substring(0, Math.min(line.length(), wrong.getProblemMark().getColumn()));
        if (context.contains("alias")) {
            return BARE_STAR;
        }
        if (context.contains("tag")) {
            return TAG;
        }
        if (problem.contains("(TAB)")) {
            return "YAML does not allow a tab here; use spaces";
        }
        if (problem.contains("escape")) {
            return "inside double quotes, YAML reads \\ as an escape; write \\\\ for a backslash";
        }
        if (context.contains("quoted scalar") || context.contains("simple key")) {
            int first = wrong.getContextMark().getLine() + 1;
            return context.contains("quoted")
                    ? "the quote that opens on line " + first + " is never closed"
                    : "line " + first + " is not a key and a value; write a colon and a space after the key";
        }
        if (opensBracket(before)) {
            return "YAML reads " + (problem.contains("mapping values") ? "a colon and a space" : "this character")
                    + " inside a call as its own syntax; put the whole call in double quotes";
        }
        if (before.contains(": {table}")) {
            return "YAML reads a leading { as a map; put the name in double quotes, as in \"{table}_copy\"";
        }
        return "this is not valid YAML (" + problem + "); check the indentation, quotes and brackets";
    }

    static boolean opensBracket(String text) {
        int open = 0;
        for (int i = 0; i < text.length(); i++) {
            open += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
        }
        return open > 0;
    }
}
