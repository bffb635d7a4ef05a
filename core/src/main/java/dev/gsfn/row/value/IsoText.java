package dev.gsfn.row.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gsfn.json.Digits;
import dev.gsfn.json.LongWords;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;

/** Writes dates and times as ISO-8601 with seconds. DateTimeFormatter would take a sixth of a typical replay. */
final class IsoText {
    /** Room for a year of nine digits with its sign, nanoseconds and an offset with seconds. */
    static final int LONGEST = 48;

    private IsoText() {}

    static boolean covers(Object value) {
        return value instanceof OffsetDateTime
                || value instanceof LocalDateTime
                || value instanceof LocalDate
                || value instanceof LocalTime
                || value instanceof OffsetTime;
    }

    static String format(Object value) {
        byte[] text = new byte[LONGEST];
        return new String(text, 0, write(value, text, 0), ISO_8859_1);
    }

    /** Writes a value that {@link #covers} accepts, and returns the position after it. */
    static int write(Object value, byte[] out, int at) {
        if (value instanceof OffsetDateTime moment) {
            return text(moment.getOffset().getId(), out, dateTime(moment.toLocalDateTime(), out, at));
        }
        if (value instanceof LocalDateTime dateTime) {
            return dateTime(dateTime, out, at);
        }
        if (value instanceof OffsetTime time) {
            return text(time.getOffset().getId(), out, time(time.toLocalTime(), out, at));
        }
        return value instanceof LocalDate date ? date(date, out, at) : time((LocalTime) value, out, at);
    }

    private static int dateTime(LocalDateTime dateTime, byte[] out, int at) {
        int end = date(dateTime.toLocalDate(), out, at);
        out[end] = 'T';
        return time(dateTime.toLocalTime(), out, end + 1);
    }

    private static int date(LocalDate date, byte[] out, int at) {
        int year = date.getYear();
        if (year < 0 || year > 9999) {
            return text(date.toString(), out, at);
        }
        // Zeros hold the places of the dashes, and below of the colons.
        LongWords.set(out, at, Digits.word(year * 10_000L + date.getMonthValue() * 10L));
        out[at + 4] = '-';
        out[at + 7] = '-';
        LongWords.set(out, at + 8, Digits.word(date.getDayOfMonth() * 1_000_000L));
        return at + 10;
    }

    private static int time(LocalTime time, byte[] out, int at) {
        int clock = time.getHour() * 1_000_000 + time.getMinute() * 1000 + time.getSecond();
        LongWords.set(out, at, Digits.word(clock));
        out[at + 2] = ':';
        out[at + 5] = ':';
        int nanos = time.getNano();
        if (nanos == 0) {
            return at + 8;
        }
        out[at + 8] = '.';
        LongWords.set(out, at + 9, Digits.word(nanos / 10));
        out[at + 17] = (byte) ('0' + nanos % 10);
        int end = at + 18;
        while (out[end - 1] == '0') {
            end--;
        }
        return end;
    }

    private static int text(String text, byte[] out, int at) {
        for (int i = 0; i < text.length(); i++) {
            out[at + i] = (byte) text.charAt(i);
        }
        return at + text.length();
    }
}
