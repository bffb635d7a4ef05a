package dev.gsfn.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows in aligned columns, under a faint heading. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        row(headings);
    }

    public void row(String... cells) {
        // A line break or an escape sequence in a user's text would break the layout.
        rows.add(Arrays.stream(cells)
                .map(cell -> cell.replaceAll("\\p{Cc}+", " "))
                .toList());
    }

    public void print(Printer printer) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        printer.line(printer.styled(Style.FAINT, align(rows.get(0), widths)));
        for (List<String> row : rows.subList(1, rows.size())) {
            printer.line(align(row, widths));
        }
    }

    private static String align(List<String> row, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            line.append(row.get(column))
                    .append(" ".repeat(widths[column] - row.get(column).length() + 2));
        }
        return line.toString().stripTrailing();
    }
}
