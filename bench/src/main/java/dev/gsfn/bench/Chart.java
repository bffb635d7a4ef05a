package dev.gsfn.bench;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** The README's bar chart, which reads on a light page and on a dark one. */
final class Chart {
    private static final int LABELS = 120;
    private static final int LONGEST_BAR = 420;
    private static final int ROW = 28;

    private Chart() {}

    static String of(Map<Runner, Double> seconds, int events) {
        double fastest = Collections.min(seconds.values());
        StringBuilder svg = new StringBuilder(String.format(Locale.US, """
                <svg xmlns="http://www.w3.org/2000/svg" width="640" height="%d" font-family="sans-serif" font-size="14" fill="#768390">
                <text x="%d" y="18">Debezium events a second, whole process</text>
                """, ROW * (seconds.size() + 1) + 8, LABELS));
        int top = ROW;
        for (Map.Entry<Runner, Double> entry :
                seconds.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
            long width = Math.round(LONGEST_BAR * fastest / entry.getValue());
            svg.append(String.format(
                    Locale.US,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%d" height="20" rx="3" fill="%s"/>
                    <text x="%d" y="%d">%,d</text>
                    """,
                    LABELS - 10,
                    top + 15,
                    entry.getKey().title(),
                    LABELS,
                    top,
                    width,
                    entry.getKey() == Runner.GSFN ? "#2f81f7" : "#9aa4af",
                    LABELS + width + 8,
                    top + 15,
                    Math.round(events / entry.getValue() / 1000) * 1000));
            top += ROW;
        }
        return svg.append("</svg>\n").toString();
    }
}
