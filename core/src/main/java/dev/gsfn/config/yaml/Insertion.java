package dev.gsfn.config.yaml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one scalar into YAML text, in the style of the map that takes it. */
record Insertion(Lines lines, YamlScalar value) {
    private static final String STEP = "  ";

    String into(@Nullable Node root, List<String> path) {
        if (root instanceof Node.Mapping mapping) {
            return into(mapping, path);
        }
        String text = lines.text();
        boolean midLine = lines.start(text.length()) < text.length();
        return text + (midLine ? lines.ending() : "") + block("", path) + lines.ending();
    }

    private String into(Node.Mapping mapping, List<String> path) {
        Node.Entry entry = mapping.entry(path.get(0));
        List<String> rest = path.subList(1, path.size());
        if (entry == null) {
            return mapping.flow() ? afterFlow(mapping, path) : afterBlock(mapping, path);
        }
        if (entry.value() instanceof Node.Mapping inner && !rest.isEmpty()) {
            return into(inner, rest);
        }
        int end = lines.endOf(entry);
        if (!(entry.value() instanceof Node.Scalar old && old.isBlank())) {
            return replace(entry.value(), value.written(mapping.flow()));
        }
        if (mapping.flow() || rest.isEmpty()) {
            String written = mapping.flow() ? flow(rest) : value.inBlock();
            return lines.spliced(end, end, (lines.hasColon(entry) ? " " : ": ") + written);
        }
        return below(end, lines.indent(entry.key().span().start()) + STEP, rest);
    }

    private String replace(Node old, String written) {
        int start = old.span().start();
        String comment = "";
        if (old instanceof Node.Scalar scalar && scalar.quoting() == Quoting.BLOCK) {
            comment = lines.text().substring(start, lines.end(start)).replaceFirst("^\\S+", "");
        }
        return lines.spliced(start, lines.endOf(old), written + comment);
    }

    private String afterBlock(Node.Mapping mapping, List<String> path) {
        String indent = lines.indent(mapping.entries().get(0).key().span().start());
        int end = lines.end(lines.endOf(mapping));
        // Comments that are indented further belong to the last key.
        while (lines.next(end) > end && isCommentWithin(lines.next(end), indent)) {
            end = lines.end(lines.next(end));
        }
        return below(end, indent, path);
    }

    private boolean isCommentWithin(int start, String indent) {
        int depth = lines.indent(start).length();
        return depth > indent.length() && lines.text().startsWith("#", start + depth);
    }

    private String below(int offset, String indent, List<String> path) {
        int end = lines.end(offset);
        return lines.spliced(end, end, lines.ending() + block(indent, path));
    }

    private String afterFlow(Node.Mapping mapping, List<String> path) {
        String added = YamlScalar.of(path.get(0)).inFlow() + ": " + flow(path.subList(1, path.size()));
        int brace = mapping.span().end() - 1;
        if (mapping.entries().isEmpty()) {
            return lines.spliced(brace, brace, added);
        }
        Node.Entry last = mapping.entries().get(mapping.entries().size() - 1);
        int end = lines.endOf(last);
        int lineEnd = lines.end(end);
        String comma = lines.text().charAt(end - 1) == ':' ? " ," : ",";
        int next = lines.nextToken(end);
        boolean trailingComma = next < brace;
        if (brace < lineEnd || !lines.beginsLine(last.key().span().start()) || (trailingComma && next > lineEnd)) {
            return lines.spliced(end, end, comma + " " + added);
        }
        String line = lines.ending() + lines.indent(last.key().span().start()) + added;
        return trailingComma
                ? lines.spliced(lineEnd, lineEnd, line + ",")
                : lines.spliced(end, lineEnd, comma + lines.text().substring(end, lineEnd) + line);
    }

    private String block(String indent, List<String> path) {
        String key = indent + YamlScalar.of(path.get(0)).inBlock() + ":";
        return path.size() == 1
                ? key + " " + value.inBlock()
                : key + lines.ending() + block(indent + STEP, path.subList(1, path.size()));
    }

    private String flow(List<String> path) {
        return path.isEmpty()
                ? value.inFlow()
                : "{" + YamlScalar.of(path.get(0)).inFlow() + ": " + flow(path.subList(1, path.size())) + "}";
    }
}
