package com.molo17.gluesync.commons.function;

import dev.gsfn.guard.CallLogger;
import org.slf4j.Logger;

/** Loggers whose lines carry the pipeline, the agent and the entity of the change in hand. */
public final class GsLog {
    private GsLog() {}

    /** Keep the logger in a constant: threads can share it, and it does not count as state. */
    public static Logger logger(String name) {
        return new CallLogger(name);
    }

    public static Logger logger(Class<?> type) {
        return logger(type.getSimpleName());
    }
}
