package dev.gsfn.cli;

import java.io.IOException;

/** A command. It carries picocli's annotations, has an example in its footer, and is listed in {@link Commands}. */
public interface Action {
    /** Failures are thrown, and {@link Failures} turns them into a message and an exit code. */
    ExitCode run(Invocation invocation) throws IOException;
}
