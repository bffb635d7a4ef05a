package dev.gsfn.guard.substitute;

import dev.gsfn.guard.Checks;
import dev.gsfn.guard.WatchedText;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes regular expressions stoppable, since one can backtrack for years. Each read of the input polls. */
public final class Regexes {
    /** String.split has a fast path for a pattern this short, and none so short can backtrack. */
    private static final int SHORT_PATTERN = 2;

    private Regexes() {}

    public static @Nullable CharSequence polled(@Nullable CharSequence text) {
        return text == null ? null : new PolledText(text);
    }

    public static boolean matches(String text, String regex) {
        return matcher(text, regex).matches();
    }

    public static String replaceAll(String text, String regex, String replacement) {
        return replaceAll(matcher(text, regex), replacement);
    }

    /** An empty pattern reads no text, so this polls at each match too. */
    public static String replaceAll(Matcher matcher, String replacement) {
        StringBuilder replaced = new StringBuilder();
        for (matcher.reset(); matcher.find(); Checks.poll()) {
            matcher.appendReplacement(replaced, replacement);
        }
        return matcher.appendTail(replaced).toString();
    }

    public static String replaceFirst(String text, String regex, String replacement) {
        return matcher(text, regex).replaceFirst(replacement);
    }

    public static String[] split(String text, String regex) {
        return split(text, regex, 0);
    }

    public static String[] split(String text, String regex, int limit) {
        return regex.length() <= SHORT_PATTERN
                ? text.split(regex, limit)
                : ParsedTexts.regex(regex).split(new PolledText(text), limit);
    }

    public static Predicate<String> asPredicate(Pattern pattern) {
        return text -> pattern.matcher(new PolledText(text)).find();
    }

    public static Predicate<String> asMatchPredicate(Pattern pattern) {
        return text -> pattern.matcher(new PolledText(text)).matches();
    }

    private static Matcher matcher(String text, String regex) {
        return ParsedTexts.regex(regex).matcher(new PolledText(text));
    }

    private static final class PolledText extends WatchedText {
        PolledText(CharSequence text) {
            super(text);
        }

        @Override
        protected void beforeRead() {
            Checks.poll();
        }
    }
}
