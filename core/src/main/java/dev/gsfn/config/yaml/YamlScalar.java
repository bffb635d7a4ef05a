package dev.gsfn.config.yaml;

import java.util.Locale;

/** Text to write into YAML, quoted as asked where that can hold it, and in double quotes otherwise. */
public record YamlScalar(String text, Quoting wanted) {
    public static YamlScalar of(String text) {
        return new YamlScalar(text, Quoting.NONE);
    }

    /** As it is written after {@code key: } on a line of its own. */
    public String inBlock() {
        return written(false);
    }

    /** As it is written inside {@code [ ]} or <code>{ }</code>. */
    public String inFlow() {
        return written(true);
    }

    public static boolean isPrintable(String text) {
        return text.codePoints().allMatch(YamlScalar::isPrintable);
    }

    String written(boolean flow) {
        if (wanted == Quoting.NONE && isPlain(flow)) {
            return text;
        }
        if (wanted == Quoting.SINGLE && isPrintable(text)) {
            return "'" + text.replace("'", "''") + "'";
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(codePoint -> quoted.append(escaped(codePoint)));
        return quoted.append('"').toString();
    }

    private boolean isPlain(boolean flow) {
        return isPrintable(text)
                && !SyntaxHints.hasHardSpaceAtAnEnd(text)
                && text.matches("(-?[0-9]|[^-?:,.<\\[\\]{}#&*!|>'\"%@` ]).*")
                && !text.matches(".*(: | #).*|.*[: ]")
                && !(flow && (text.matches(".*[,?:\\[\\]{}].*") || SyntaxHints.opensBracket(text)));
    }

    private static String escaped(int codePoint) {
        return switch (codePoint) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            default ->
                isPrintable(codePoint)
                        ? Character.toString(codePoint)
                        : String.format(Locale.ROOT, "\\u%04X", codePoint);
        };
    }

    private static boolean isPrintable(int codePoint) {
        return !Character.isISOControl(codePoint)
                && Character.getType(codePoint) != Character.SURROGATE
                && "\u2028\u2029\uFEFF\uFFFE\uFFFF".indexOf(codePoint) < 0;
    }
}
