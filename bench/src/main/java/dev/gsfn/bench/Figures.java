package dev.gsfn.bench;

import java.util.Locale;

/** A Markdown table, whose rows are also printed as they come. */
final class Figures {
    private final StringBuilder text = new StringBuilder();

    Figures(String... headings) {
        row(headings);
        text.append("|---|").append("--:|".repeat(headings.length - 1)).append('\n');
    }

    void row(String... cells) {
        String row = "| " + String.join(" | ", cells) + " |";
        System.out.println(row);
        text.append(row).append('\n');
    }

    static String of(String format, double number) {
        return String.format(Locale.US, format, number);
    }

    static String seconds(double seconds) {
        return of("%.2f s", seconds);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
