package dev.gsfn.cli.run;

import dev.gsfn.cli.Action;
import dev.gsfn.cli.ExitCode;
import dev.gsfn.cli.Interruption;
import dev.gsfn.cli.Invocation;
import dev.gsfn.cli.WrongUsage;
import dev.gsfn.cli.output.JsonOption;
import dev.gsfn.config.Settings;
import dev.gsfn.pipeline.run.Run;
import dev.gsfn.pipeline.run.RunReport;
import dev.gsfn.pipeline.run.RunRequest;
import dev.gsfn.pipeline.run.follow.Follow;
import dev.gsfn.replay.Replay;
import dev.gsfn.replay.input.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Replay events through the installed version. Outside a project, every table passes.",
        footer = {
            "  gsfn run orders.jsonl -o masked.jsonl",
            "  gsfn run --follow changes.jsonl -o masked.jsonl",
            "  kcat -C -t shop.public.orders -J -e | gsfn run --to plain"
        })
public final class RunCommand implements Action {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to FILE, which is replaced only if the run gets to the end.")
    private @Nullable Path output;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            completionCandidates = WrittenFormats.class,
            description = "Write plain or debezium. Default: the input's format.")
    private @Nullable String to;

    @Mixin
    private InputOptions input = new InputOptions();

    @Option(names = "--unmatched", paramLabel = "WHAT", description = "For tables with no entity: fail, pass or skip.")
    private Settings.@Nullable Unmatched unmatched;

    @Option(names = "--on-error", paramLabel = "WHAT", description = "At a failed event: fail or continue.")
    private Settings.@Nullable OnError onError;

    @Option(
            names = "--dead-letter",
            paramLabel = "FILE",
            description = "Add failed events to FILE. Default: a new file under .gsfn/.")
    private @Nullable Path deadLetters;

    @Option(
            names = "--follow",
            description =
                    "Keep reading as the input grows, until Ctrl-C. With -o, append, and resume where the last run ended.")
    private boolean follows;

    @Option(names = "--draft", description = "Use functions/ as it is, and record no health.")
    private boolean draft;

    @Option(names = "--reverse", description = "Apply the renames backwards, and nothing else.")
    private boolean reverse;

    @Option(names = "--show-values", description = "Leave row values in the messages of exceptions.")
    private boolean showsValues;

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        Replay.Options options = input.replayOptions(InputOptions.format("--to", to, WrittenFormats.NAMES));
        List<Input> inputs = input.inputs(invocation);
        RunRequest request = new RunRequest(
                invocation.folder(),
                inputs,
                output == null ? null : invocation.resolve(output),
                options,
                unmatched,
                onError,
                deadLetters == null ? null : invocation.resolve(deadLetters),
                draft,
                reverse,
                showsValues,
                invocation.callEnvironment());
        if (follows) {
            return follow(request, invocation);
        }
        Run run = new Run(request);
        // Events that scroll past on the same terminal would tear the bar.
        boolean showsProgress = output != null || !invocation.streams().outIsTerminal();
        RunReport report;
        try (RunProgress progress = new RunProgress(invocation.err(), run.pipeline(), inputs, showsProgress)) {
            report = run.execute(invocation.streams().out(), progress);
        }
        return conclude(report, invocation);
    }

    private ExitCode follow(RunRequest request, Invocation invocation) throws IOException {
        if (request.inputs().size() != 1 || input.namesFolder(invocation)) {
            throw new WrongUsage("--follow takes one file or pipe.");
        }
        Follow follow = new Follow(request, invocation.err()::line);
        String pipeline = follow.pipeline();
        Replay.Listener log = line -> invocation.err().line(line.text(pipeline));
        return Interruption.during(
                invocation,
                same -> conclude(follow.execute(invocation.streams().out(), log), invocation),
                follow::stop);
    }

    private ExitCode conclude(RunReport report, Invocation invocation) throws IOException {
        if (json.wanted()) {
            json.printObject(
                    output == null ? invocation.err() : invocation.out(), fields -> RunSummary.write(report, fields));
        } else {
            RunSummary.print(report, invocation);
        }
        return report.deadLetters().failed() > 0 ? ExitCode.FAILED_EVENTS : ExitCode.DONE;
    }

    static final class WrittenFormats implements Iterable<String> {
        static final List<String> NAMES = List.of("plain", "debezium");

        @Override
        public Iterator<String> iterator() {
            return NAMES.iterator();
        }
    }
}
