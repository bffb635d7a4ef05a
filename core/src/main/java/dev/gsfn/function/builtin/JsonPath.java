package dev.gsfn.function.builtin;

import dev.gsfn.problem.EventFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path such as {@code $.phones[*].number}. Its edits copy what they change, since a column's value is shared by the
 * row's other bindings.
 */
record JsonPath(List<Step> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\.\\*|\\[\\*]|\\[(?<index>-?[0-9]{1,9})]|\\.(?<bare>[^.\\[\\]\"'*\\s]+)"
                    + "|\\.\"(?<dotted>[^\"]*)\"|\\[\"(?<double>[^\"]*)\"]|\\['(?<single>[^']*)']");
    private static final Object REMOVED = new Object();

    /** A member's name, an element's index, or with neither, every member or element. */
    record Step(@Nullable String name, @Nullable Integer index) {
        boolean isWildcard() {
            return name == null && index == null;
        }

        boolean selectsMember(Object key) {
            return isWildcard() || key.equals(name);
        }

        boolean selectsElement(int at, int size) {
            return isWildcard() || (index != null && at == (index < 0 ? size + index : index));
        }
    }

    static JsonPath compile(String text) {
        List<Step> steps = new ArrayList<>();
        Matcher matcher = STEP.matcher(text);
        int at = text.startsWith("$") ? 1 : 0;
        while (at > 0 && matcher.region(at, text.length()).lookingAt()) {
            String index = matcher.group("index");
            String name = Stream.of("bare", "dotted", "double", "single")
                    .map(matcher::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            steps.add(new Step(name, index == null ? null : Integer.valueOf(index)));
            at = matcher.end();
        }
        if (at == 0 || at < text.length()) {
            throw new EventFailure("it is not a JSON path, from character " + (at + 1)
                    + "; write one like $.a.b, $.a[0], $.a[*].b or $[\"a b\"]");
        }
        return new JsonPath(List.copyOf(steps));
    }

    /** The value at the path, or null; for a path with a wildcard, the list of all values that it reaches. */
    @Nullable
    Object get(@Nullable Object root) {
        List<@Nullable Object> found = new ArrayList<>();
        collect(root, 0, found);
        for (Step step : steps) {
            if (step.isWildcard()) {
                return found;
            }
        }
        return found.isEmpty() ? null : found.get(0);
    }

    @Nullable
    Object set(@Nullable Object root, @Nullable Object value) {
        return edit(root, 0, value);
    }

    @Nullable
    Object remove(@Nullable Object root) {
        return edit(root, 0, REMOVED);
    }

    private void collect(@Nullable Object node, int depth, List<@Nullable Object> found) {
        if (depth == steps.size()) {
            found.add(node);
        } else if (node instanceof Map<?, ?> members) {
            for (Map.Entry<?, ?> member : members.entrySet()) {
                if (steps.get(depth).selectsMember(member.getKey())) {
                    collect(member.getValue(), depth + 1, found);
                }
            }
        } else if (node instanceof List<?> elements) {
            for (int i = 0; i < elements.size(); i++) {
                if (steps.get(depth).selectsElement(i, elements.size())) {
                    collect(elements.get(i), depth + 1, found);
                }
            }
        }
    }

    private @Nullable Object edit(@Nullable Object node, int depth, @Nullable Object value) {
        if (depth == steps.size()) {
            return value;
        }
        if (node instanceof Map<?, ?> members) {
            return editMembers(members, depth, value);
        }
        if (!(node instanceof List<?> elements)) {
            return node;
        }
        List<@Nullable Object> copy = new ArrayList<>(elements.size());
        for (int i = 0; i < elements.size(); i++) {
            boolean selected = steps.get(depth).selectsElement(i, elements.size());
            Object element = selected ? edit(elements.get(i), depth + 1, value) : elements.get(i);
            if (element != REMOVED) {
                copy.add(element);
            }
        }
        return copy;
    }

    private Map<Object, @Nullable Object> editMembers(Map<?, ?> members, int depth, @Nullable Object value) {
        Step step = steps.get(depth);
        Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
        for (Map.Entry<?, ?> member : members.entrySet()) {
            Object kept =
                    step.selectsMember(member.getKey()) ? edit(member.getValue(), depth + 1, value) : member.getValue();
            if (kept != REMOVED) {
                copy.put(member.getKey(), kept);
            }
        }
        if (value != REMOVED && onlyNamesFrom(depth) && !members.containsKey(step.name())) {
            copy.put(step.name(), edit(new HashMap<>(), depth + 1, value));
        }
        return copy;
    }

    private boolean onlyNamesFrom(int depth) {
        for (int i = depth; i < steps.size(); i++) {
            if (steps.get(i).name() == null) {
                return false;
            }
        }
        return true;
    }
}
