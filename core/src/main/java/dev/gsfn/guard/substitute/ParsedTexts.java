package dev.gsfn.guard.substitute;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reuses the regular expressions, date patterns and time zones that user code parses. A function usually parses the same
 * one for every row, which often takes longer than all else that it does. They are immutable, so threads can share them.
 */
public final class ParsedTexts {
    private static final Cache<Pattern> REGEXES = new Cache<>(Pattern::compile);
    private static final Cache<ZoneId> ZONES = new Cache<>(ZoneId::of);
    private static final Cache<DateTimeFormatter> FORMATTERS =
            new Cache<>(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.ROOT));

    private ParsedTexts() {}

    /** Only for calls such as {@code String.matches}, which never hand the pattern to user code. */
    static Pattern regex(String regex) {
        return REGEXES.get(regex);
    }

    public static ZoneId zone(String id) {
        return ZONES.get(id);
    }

    /** Setting the locale makes a copy, which matters since formatters are compared by identity. */
    public static DateTimeFormatter formatter(String pattern) {
        return FORMATTERS.get(pattern).withLocale(Defaults.getLocale());
    }

    /** Keeps the latest text for each of a few hashes, so its size is fixed and it needs no lock. */
    private static final class Cache<T> {
        private static final int SLOTS = 256;
        private static final int LONGEST_TEXT = 500;

        private record Entry<T>(String text, T parsed) {}

        private final AtomicReferenceArray<@Nullable Entry<T>> entries = new AtomicReferenceArray<>(SLOTS);
        private final Function<String, T> parse;

        Cache(Function<String, T> parse) {
            this.parse = parse;
        }

        T get(String text) {
            int slot = Objects.hashCode(text) & (SLOTS - 1);
            Entry<T> entry = entries.get(slot);
            if (entry == null || !entry.text.equals(text)) {
                entry = new Entry<>(text, parse.apply(text));
                entries.set(slot, text.length() > LONGEST_TEXT ? null : entry);
            }
            return entry.parsed;
        }
    }
}
