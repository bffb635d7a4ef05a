package dev.gsfn.cli.output;

import dev.gsfn.problem.Location;
import dev.gsfn.problem.Problem;
import java.util.List;

/** Shows problems as compilers do, so that editors can jump to them: {@code file:line:column: message}. */
public final class Problems {
    private static final String INDENT = "    ";

    private Problems() {}

    public static void print(Printer printer, List<Problem> problems) {
        for (Problem problem : problems) {
            Location location = problem.location();
            if (location == null) {
                printer.line(printer.styled(Style.RED, problem.message()));
                continue;
            }
            printer.line(printer.styled(Style.BOLD, location + ":") + " " + problem.message());
            String source = problem.sourceLine();
            if (source != null) {
                printer.line(INDENT + source.stripTrailing());
                if (location.column() > 0) {
                    printer.line(INDENT + blanksBefore(source, location.column()) + printer.styled(Style.RED, "^"));
                }
            }
        }
    }

    /** Tabs stay tabs, so that the caret lines up at any tab width. */
    private static String blanksBefore(String source, int column) {
        StringBuilder blanks = new StringBuilder();
        source.codePoints().limit(column - 1L).forEach(character -> blanks.append(character == '\t' ? '\t' : ' '));
        return blanks.toString();
    }
}
