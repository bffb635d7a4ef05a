package dev.gsfn.guard;

import java.util.List;

/** A call that was stopped but does not return, with the stack of its thread. */
public record StuckCall(CodeFailure failure, List<StackTraceElement> stack) {}
