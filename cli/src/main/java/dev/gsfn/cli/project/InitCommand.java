package dev.gsfn.cli.project;

import dev.gsfn.cli.Action;
import dev.gsfn.cli.ExitCode;
import dev.gsfn.cli.Invocation;
import dev.gsfn.pipeline.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Create a project.", footer = "  gsfn init billing")
public final class InitCommand implements Action {
    @Parameters(paramLabel = "DIR", arity = "0..1", description = "Where to create it. Default: here.")
    private Path folder = Path.of("");

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        Path root = Files.createDirectories(invocation.resolve(folder));
        Files.createFile(root.resolve(Project.SETTINGS));
        invocation.err().line("Created a project in " + root + ".");
        return ExitCode.DONE;
    }
}
