package dev.gsfn.config.yaml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/** Cuts one entry out of YAML text, and leaves the comments that stood in and beside it. */
record Removal(Lines lines) {
    String from(Node node, List<String> path) {
        if (!(node instanceof Node.Mapping mapping)) {
            return lines.text();
        }
        Node.Entry entry = requireNonNull(mapping.entry(path.get(0)));
        if (!holdsOneScalar(entry.value())) {
            return from(entry.value(), path.subList(1, path.size()));
        }
        int start = entry.key().span().start();
        int end = lines.endOf(entry);
        List<String> comments = new ArrayList<>();
        collectComments(scanned(entry, start, comments), end, comments);
        return mapping.flow() ? cutFromFlow(mapping, entry, comments) : cut(start, end, comments);
    }

    private static boolean holdsOneScalar(Node node) {
        return node instanceof Node.Mapping mapping
                ? mapping.entries().size() == 1
                        && holdsOneScalar(mapping.entries().get(0).value())
                : !(node instanceof Node.Alias alias) || alias.target() instanceof Node.Scalar;
    }

    /** Collects the comments up to the end of the entry's scalar, and gives that end. */
    private int scanned(Node.Entry entry, int from, List<String> comments) {
        collectComments(from, entry.key().span().start(), comments);
        int keyEnd = entry.key().span().end();
        if (entry.value() instanceof Node.Mapping inner) {
            return scanned(inner.entries().get(0), keyEnd, comments);
        }
        int start = entry.value().span().start();
        boolean block = entry.value() instanceof Node.Scalar scalar && scalar.quoting() == Quoting.BLOCK;
        collectComments(keyEnd, block ? lines.end(start) : start, comments);
        return lines.endOf(entry);
    }

    /** Between scalars, every # begins a comment. */
    private void collectComments(int from, int to, List<String> comments) {
        int hash = lines.text().indexOf('#', from);
        while (hash >= 0 && hash < to) {
            comments.add(lines.text().substring(hash, lines.end(hash)));
            hash = lines.text().indexOf('#', lines.end(hash));
        }
    }

    private String cutFromFlow(Node.Mapping mapping, Node.Entry entry, List<String> comments) {
        int start = entry.key().span().start();
        int end = lines.endOf(entry);
        int next = lines.nextToken(end);
        int index = mapping.entries().indexOf(entry);
        if (lines.text().charAt(next) == ',') {
            collectComments(end, next, comments);
            return cut(start, next + 1, comments);
        }
        if (index == 0) {
            return cut(start, end, comments);
        }
        int comma = lines.nextToken(lines.endOf(mapping.entries().get(index - 1)));
        if (comments.isEmpty() && lines.end(comma) > start) {
            return lines.spliced(comma, end, "");
        }
        return new Lines(cut(start, end, comments)).spliced(comma, comma + 1, "");
    }

    private String cut(int start, int end, List<String> comments) {
        String rest = lines.text().substring(end, lines.end(end));
        boolean wholeLines = lines.beginsLine(start) && rest.isBlank();
        if (wholeLines && comments.isEmpty()) {
            return withoutLines(start, end);
        }
        String between = lines.ending() + lines.indent(start);
        String kept = String.join(between, comments) + (comments.isEmpty() || rest.isBlank() ? "" : between);
        boolean needsSpace = !lines.beginsLine(start)
                && lines.text().charAt(start - 1) != ' '
                && (kept + rest.strip()).startsWith("#");
        return lines.spliced(start, lines.end(end), (needsSpace ? " " : "") + kept + rest.stripLeading());
    }

    private String withoutLines(int start, int end) {
        int first = lines.start(start);
        boolean unterminated = lines.end(end) == lines.text().length();
        boolean followsLine =
                lines.text().startsWith(lines.ending(), first - lines.ending().length());
        return lines.spliced(
                first - (unterminated && followsLine ? lines.ending().length() : 0), lines.next(end), "");
    }
}
