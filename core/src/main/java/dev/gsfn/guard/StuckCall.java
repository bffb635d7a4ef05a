package dev.gsfn.guard;

import java.util.List;

/** A call that was stopped but does not return, with the stack of its thread. */
public record StuckCall(CodeFailure failure, List<StackTraceElement> stack) {
    private static final int FRAMES_SHOWN = 8;

    public String describe() {
        StringBuilder text = new StringBuilder("user code " + failure.getMessage());
        stack.stream()
                .limit(FRAMES_SHOWN)
                .forEach(frame -> text.append("\n    at ").append(frame));
        return text.toString();
    }
}
