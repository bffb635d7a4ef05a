package dev.gsfn.guard;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A line that user code logged, with the connector and the entity of the change that it was working on. */
public record LogLine(
        String level,
        String logger,
        String message,
        @Nullable String agent,
        @Nullable String entity) {
    /** One line, whatever the message holds, so that a row's text cannot pass for a line of its own. */
    public String text(String pipeline) {
        String text = level + " pipeline=" + pipeline
                + (agent == null ? "" : " agent=" + agent)
                + (entity == null ? "" : " entity=" + entity)
                + " " + logger + ": " + message;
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
