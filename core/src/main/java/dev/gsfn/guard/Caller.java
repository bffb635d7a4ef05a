package dev.gsfn.guard;

import dev.gsfn.config.Limits;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls user code under the limits. It makes one call at a time, so each worker thread has its own. */
public final class Caller implements AutoCloseable {
    private final Watch watch;

    public Caller(Limits limits, Consumer<LogLine> log) {
        watch = new Watch(limits, new CallLog(log));
        Watchdog.add(watch);
    }

    /** Names the connector and the entity for the log lines of the calls that follow. */
    public void attribute(@Nullable String agent, @Nullable String entity) {
        watch.log().attribute(agent, entity);
    }

    /**
     * Makes the call on this thread. Whatever it throws, and passing a limit, becomes a {@link CodeFailure}, except
     * that gsfn's own {@link EventFailure}s pass through. A call made inside another shares its limits.
     */
    public @Nullable Object call(Invoker invoker, @Nullable Object[] arguments) {
        boolean outermost = watch.enter();
        try {
            Object result = invoker.invoke(arguments);
            // The code may have caught the error that was to stop it.
            watch.throwIfStopped();
            return result;
        } catch (Throwable thrown) {
            throw Failures.of(thrown, watch);
        } finally {
            if (outermost) {
                watch.leave();
            }
        }
    }

    /** Whether the latest call took longer than {@code limits.slow}, to within a few milliseconds. */
    public boolean wasSlow() {
        return watch.latestWasSlow();
    }

    /** Fails the call that is running, if there is one. Any thread may ask. */
    public void cancel() {
        watch.stop(watch.call(), "was cancelled");
    }

    /**
     * Says whom to tell, on another thread, when a call was stopped and still does not return. Nothing can end that
     * call, so its thread is lost, and should be a daemon.
     */
    public void onStuck(Consumer<StuckCall> owner) {
        watch.onStuck(owner);
    }

    @Override
    public void close() {
        Watchdog.remove(watch);
    }

    /** Logs a line for the call that is running on this thread. */
    public static void log(String level, String logger, String message) {
        Watch current = Watchdog.current();
        if (current != null) {
            current.log().write(level, logger, message);
        }
    }

    /**
     * For a script engine, whose code does not poll: until the call on this thread ends, stopping it also runs the
     * action, once, on another thread.
     */
    public static void interruptWith(Runnable action) {
        Watch current = Watchdog.current();
        if (current != null) {
            current.interruptWith(action);
        }
    }

    /**
     * Says that a script engine starts or ends loading itself or a module. That can take seconds and is no fault of the
     * script's, so it does not count towards the limits of the call on this thread. Calls may nest.
     */
    public static void engineLoads(boolean starts) {
        Watch current = Watchdog.current();
        if (current != null) {
            current.engineLoads(starts);
        }
    }

    /**
     * Why the call on this thread was stopped, if it was. An engine may throw a {@link CodeFailure} that starts with
     * these words and goes on with the script's line.
     */
    public static @Nullable String stopReason() {
        Watch current = Watchdog.current();
        Stop stop = current == null ? null : current.stopOf(current.call());
        return stop == null ? null : stop.reason();
    }
}
