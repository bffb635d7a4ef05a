package dev.gsfn.cli.manual;

import dev.gsfn.cli.Grammar;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's manual page, in roff. */
final class ManPage {
    private static final String COMMON_SECTIONS = """
            .SH EXIT STATUS
            .TP
            .B 0
            Done.
            .TP
            .B 1
            Refused or failed.
            .TP
            .B 2
            Wrong usage.
            .TP
            .B 3
            Finished, with failed events.
            .SH ENVIRONMENT
            .TP
            .B JAVA_HOME
            The JDK to run on, 17 or newer.
            .TP
            .B GSFN_JAVA_OPTS
            More options for Java, such as \\-Xmx2g.
            .TP
            .B NO_COLOR
            Turns colour off.
            """;

    private final CommandSpec command;
    private final StringBuilder roff = new StringBuilder();

    ManPage(CommandSpec command) {
        this.command = command;
    }

    String fileName() {
        return name(command) + ".1";
    }

    String text() {
        String description = String.join(" ", command.usageMessage().description());
        line(".\\\" Generated from the commands. To rewrite it: " + GeneratedFilesTest.REWRITE);
        line(".TH " + name(command).toUpperCase(Locale.ROOT) + " 1 2027-01-01 gsfn \"gsfn manual\"");
        line(".nh\n.ad l");
        line(".SH NAME\n" + name(command) + " \\- " + summary());
        line(".SH SYNOPSIS\n.B " + command.qualifiedName());
        line(escaped(command.commandLine()
                .getHelp()
                .abbreviatedSynopsis()
                .substring(command.qualifiedName().length())
                .strip()));
        line(".SH DESCRIPTION\n" + escaped(description));
        commands();
        arguments("ARGUMENTS", command.positionalParameters());
        arguments("OPTIONS", command.options());
        line(".SH EXAMPLES\n.EX");
        Arrays.stream(command.usageMessage().footer())
                .forEach(example -> line(escaped(example.replaceFirst("^  ", ""))));
        line(".EE");
        if (command.parent() == null) {
            line(COMMON_SECTIONS.strip());
        } else {
            line(".SH SEE ALSO\n.BR " + name(command.parent()) + " (1)");
        }
        return roff.toString();
    }

    private void commands() {
        List<CommandSpec> commands = Grammar.listedCommands(command);
        if (!commands.isEmpty()) {
            line(".SH COMMANDS");
        }
        for (CommandSpec each : commands) {
            line(".TP\n.BR " + name(each) + " (1)\n"
                    + escaped(String.join(" ", each.usageMessage().description())));
        }
    }

    private void arguments(String heading, List<? extends ArgSpec> arguments) {
        if (!arguments.isEmpty()) {
            line(".SH " + heading);
        }
        for (ArgSpec argument : arguments) {
            String tag = "\\fI" + argument.paramLabel() + "\\fR";
            if (argument instanceof OptionSpec option) {
                tag = "\\fB" + escaped(String.join(", ", option.names())) + "\\fR"
                        + (option.arity().max() > 0 ? " " + tag : "");
            }
            line(".TP\n" + tag + "\n" + escaped(String.join(" ", argument.description())));
        }
    }

    private void line(String line) {
        roff.append(line).append('\n');
    }

    private static String name(CommandSpec command) {
        return command.qualifiedName("-");
    }

    static String firstSentence(CommandSpec command) {
        return command.usageMessage().description()[0].split("\\.( |$)", 2)[0];
    }

    private String summary() {
        String sentence = firstSentence(command);
        return escaped(sentence.substring(0, 1).toLowerCase(Locale.ROOT) + sentence.substring(1));
    }

    /** Keeps dashes and quotes plain, so that an example can be pasted into a shell. */
    private static String escaped(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("`", "\\(ga")
                .replace("~", "\\(ti")
                .replace("…", "...")
                .replaceFirst("^\\.", "\\\\&.");
    }
}
