package dev.gsfn.config.yaml;

import dev.gsfn.problem.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of YAML as it was typed: no scalar is turned into a number, a boolean or null. */
sealed interface Node {
    Span span();

    /** From {@code start} to {@code end} in the file's chars. */
    record Span(int start, int end, Location location) {}

    record Scalar(String text, Quoting quoting, Span span) implements Node {
        /** Whether nothing was written, as after {@code key:}. */
        boolean isBlank() {
            return quoting == Quoting.NONE && text.isEmpty();
        }
    }

    record Sequence(List<Node> items, boolean flow, Span span) implements Node {}

    record Mapping(List<Entry> entries, boolean flow, Span span) implements Node {
        @Nullable
        Entry entry(String key) {
            return entries.stream()
                    .filter(entry -> entry.key().text().equals(key))
                    .findFirst()
                    .orElse(null);
        }
    }

    /** A {@code *name}, with the node that it stands for. */
    record Alias(Node target, Span span) implements Node {}

    record Entry(Scalar key, Node value) {}
}
