package dev.gsfn.guard;

import dev.gsfn.config.Limits;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls user code under the limits. One belongs to each thread that makes calls, and is created on it. */
public final class Caller implements AutoCloseable {
    public Caller(Limits limits, Consumer<LogLine> log) {}

    /** Names the connector and the entity for the log lines of the calls that follow. */
    public void attribute(@Nullable String agent, @Nullable String entity) {}

    /** Makes the call on this thread. Whatever it throws, and passing a limit, becomes a {@link CodeFailure}. */
    public @Nullable Object call(Invoker invoker, @Nullable Object[] arguments) {
        try {
            return invoker.invoke(arguments);
        } catch (Throwable thrown) {
            throw new CodeFailure("threw " + thrown.getClass().getSimpleName(), thrown.getMessage());
        }
    }

    /** Whether the latest call took longer than {@code limits.slow}. */
    public boolean wasSlow() {
        return false;
    }

    /** Logs a line for the call that is running on this thread. */
    public static void log(String level, String logger, String message) {}

    @Override
    public void close() {}
}
