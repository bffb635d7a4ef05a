package dev.gsfn.config.yaml;

import dev.gsfn.config.SourceFile;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Changes one value of a YAML file by splicing text, so that all else stays as it was typed. The result is parsed
 * again, and refused unless it holds just that change.
 */
public final class YamlEditor {
    private YamlEditor() {}

    /** Sets the scalar under the keys of the path, adding the maps that lead to it. */
    public static SourceFile set(SourceFile file, List<String> path, YamlScalar value) {
        Node root = NodeParser.parse(file);
        Map<List<Object>, String> expected = contents(root);
        expected.put(List.copyOf(path), value.text());
        return verified(file, new Insertion(new Lines(file.text()), value).into(root, path), expected, path);
    }

    /** Removes the scalar under the keys of the path, if it is there, and the maps that this leaves empty. */
    public static SourceFile remove(SourceFile file, List<String> path) {
        Node root = NodeParser.parse(file);
        Map<List<Object>, String> expected = contents(root);
        if (root == null || expected.remove(List.<Object>copyOf(path)) == null) {
            return file;
        }
        return verified(file, new Removal(new Lines(file.text())).from(root, path), expected, path);
    }

    private static SourceFile verified(
            SourceFile file, String text, Map<List<Object>, String> expected, List<String> path) {
        SourceFile edited = new SourceFile(file.path(), text);
        if (!holds(edited, expected)) {
            throw new Refusal(
                    Location.of(file.path()),
                    "Cannot change " + String.join(".", path) + " alone, as happens where YAML anchors share it;"
                            + " edit the file by hand");
        }
        return edited;
    }

    private static boolean holds(SourceFile file, Map<List<Object>, String> expected) {
        try {
            return contents(NodeParser.parse(file)).equals(expected);
        } catch (Refusal broken) {
            return false;
        }
    }

    /** Each scalar that was written, by the keys and indexes that lead to it. */
    private static Map<List<Object>, String> contents(@Nullable Node root) {
        Map<List<Object>, String> contents = new HashMap<>();
        collect(root, List.of(), contents);
        return contents;
    }

    private static void collect(@Nullable Node node, List<Object> path, Map<List<Object>, String> contents) {
        if (node instanceof Node.Scalar scalar && !scalar.isBlank()) {
            contents.put(path, scalar.text());
        } else if (node instanceof Node.Alias alias) {
            collect(alias.target(), path, contents);
        } else if (node instanceof Node.Sequence sequence) {
            for (int i = 0; i < sequence.items().size(); i++) {
                collect(sequence.items().get(i), extended(path, i), contents);
            }
        } else if (node instanceof Node.Mapping mapping) {
            for (Node.Entry entry : mapping.entries()) {
                collect(entry.value(), extended(path, entry.key().text()), contents);
            }
        }
    }

    private static List<Object> extended(List<Object> path, Object step) {
        List<Object> longer = new ArrayList<>(path);
        longer.add(step);
        return longer;
    }
}
