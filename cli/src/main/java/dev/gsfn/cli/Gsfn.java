package dev.gsfn.cli;

import static java.util.Objects.requireNonNullElse;

import dev.gsfn.cli.output.Annotations;
import dev.gsfn.cli.output.Printer;
import dev.gsfn.problem.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs one command line. It touches nothing global, so tests run it in their own process. */
public final class Gsfn {
    private final Path workingFolder;
    private final Streams streams;
    private final Map<String, String> environment;
    private final Printer out;
    private final Printer err;

    public Gsfn(Path workingFolder, Streams streams, Map<String, String> environment) {
        this.workingFolder = workingFolder;
        this.streams = streams;
        this.environment = environment;
        out = new Printer(streams.out(), streams.outIsTerminal(), environment);
        err = new Printer(streams.err(), streams.errIsTerminal(), environment);
    }

    public int execute(String... typed) {
        String[] arguments = Grammar.withHelpAsOption(typed);
        Failures failures = new Failures(err);
        boolean verbose = false;
        try {
            ParseResult parsed = Grammar.forArguments(arguments).parseArgs(arguments);
            verbose = !matches(parsed, Grammar.VERBOSE).isEmpty();
            return run(parsed, verbose).number();
        } catch (ParameterException wrong) {
            return failures.reportUsage(wrong).number();
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError failure) {
            return failures.report(failure, verbose).number();
        }
    }

    private ExitCode run(ParseResult parsed, boolean verbose) throws IOException {
        List<CommandLine> chain = parsed.asCommandLineList();
        CommandLine command = chain.get(chain.size() - 1);
        if (parsed.isVersionHelpRequested()) {
            out.line("gsfn " + requireNonNullElse(Gsfn.class.getPackage().getImplementationVersion(), "(unpackaged)"));
            return ExitCode.DONE;
        }
        if (!matches(parsed, Grammar.HELP).isEmpty()) {
            out.text(Grammar.help(command, out.hasColour()));
            return ExitCode.DONE;
        }
        if (!(command.getCommand() instanceof Action action)) {
            err.text(Grammar.help(command, err.hasColour()));
            return ExitCode.WRONG_USAGE;
        }
        Path folder = folder(parsed);
        try {
            return action.run(new Invocation(folder, streams, out, err, environment, verbose));
        } catch (Refusal refusal) {
            Annotations.print(err, environment, folder, refusal.problems());
            throw refusal;
        }
    }

    /** As in git, each {@code -C} starts from where the one before it led. */
    private Path folder(ParseResult parsed) throws IOException {
        Path folder = workingFolder;
        for (String step : matches(parsed, Grammar.FOLDER)) {
            if (!Files.isDirectory(folder.resolve(step))) {
                throw new Refusal("Cannot change to " + step + ": there is no such folder.");
            }
            folder = folder.resolve(step).toRealPath();
        }
        return folder;
    }

    /** The values of an option that may stand before the command's name or after it. */
    private static List<String> matches(ParseResult parsed, String option) {
        List<String> values = new ArrayList<>();
        for (ParseResult level = parsed; level != null; level = level.subcommand()) {
            if (level.hasMatchedOption(option)) {
                values.addAll(level.matchedOption(option).stringValues());
            }
        }
        return values;
    }
}
