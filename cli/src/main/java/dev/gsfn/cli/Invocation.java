package dev.gsfn.cli;

import dev.gsfn.cli.output.Printer;
import dev.gsfn.pipeline.Project;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a command may use of the world.
 *
 * @param folder the working folder, after any {@code -C}
 * @param out for data and reports
 * @param err for all else
 */
public record Invocation(
        Path folder, Streams streams, Printer out, Printer err, Map<String, String> environment, boolean verbose) {
    /** Where a path from the command line leads. */
    public Path resolve(Path path) {
        return folder.resolve(path);
    }

    /** The project around the working folder. Outside one, the command is refused. */
    public Project project() {
        return Project.around(folder);
    }
}
