package dev.gsfn.cli.output;

import dev.gsfn.guard.LogLine;
import java.util.HexFormat;

/** How user code's log lines read. */
public final class LogLines {
    private LogLines() {}

    /** One line, whatever the message holds, so that a row's text cannot pass for a line of its own. */
    public static String format(String pipeline, LogLine line) {
        String text = line.level() + " pipeline=" + pipeline
                + (line.agent() == null ? "" : " agent=" + line.agent())
                + (line.entity() == null ? "" : " entity=" + line.entity())
                + " " + line.logger() + ": " + line.message();
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (Character.isISOControl(character) && character != '\t') {
                escaped.append(
                        character == '\n' ? "\\n" : "\\x" + HexFormat.of().toHexDigits((byte) character));
            } else {
                escaped.append(character);
            }
        }
        return escaped.toString();
    }
}
