package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gsfn.problem.EventFailure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Checks JSON's grammar and finds where values lie, without decoding them. One belongs to each thread, and learns the
 * layouts that it meets. The input must be followed by {@link #PADDING} zero bytes.
 */
public final class JsonScanner {
    public static final int PADDING = 16;
    public static final int DEEPEST = 500;

    private static final int MOST_PATHS = 100_000;

    private final Map<List<String>, Layout> layouts = new HashMap<>();
    private NamePath root = new NamePath();
    private int paths;

    /** The spans of the containers that are open, innermost last. */
    private int[] stack = new int[256];

    private int top;
    private int afterColon;
    private boolean sawLineBreak;

    public static byte[] padded(byte[] json) {
        return Arrays.copyOf(json, json.length + PADDING);
    }

    /** Scans the object whose opening brace is at this position. */
    public JsonObject object(byte[] bytes, int at) {
        if (paths > MOST_PATHS) {
            root = new NamePath();
            layouts.clear();
            paths = 0;
        }
        top = 0;
        sawLineBreak = false;
        return object(bytes, at, root, 1);
    }

    /** Checks the value of any type that starts at this position, and returns its end. */
    public int skip(byte[] bytes, int at) {
        return skip(bytes, at, 0);
    }

    /** Whether the latest object is spread over several lines. */
    public boolean sawLineBreak() {
        return sawLineBreak;
    }

    JsonContainer container(byte[] bytes, int at, NamePath inside, int depth) {
        return bytes[at] == '{' ? object(bytes, at, inside, depth) : array(bytes, at, inside, depth);
    }

    private JsonObject object(byte[] bytes, int start, NamePath first, int depth) {
        int base = top;
        NamePath path = first;
        Object[] nested = null;
        int at = skipSpace(bytes, start + 1);
        boolean more = bytes[at] != '}';
        while (more) {
            NamePath predicted = path.predicted;
            if (predicted != null && predicted.isAt(bytes, at)) {
                path = predicted;
                at += predicted.literal.length;
            } else {
                path = nextName(path, bytes, at);
                at = afterColon;
            }
            int value = skipSpace(bytes, at);
            if ((bytes[value] | 0x20) != '{') {
                at = Scalars.end(bytes, value);
            } else {
                Object child = child(bytes, value, path, depth);
                at = endOf(child, bytes, value, depth);
                nested = keep(child, (top - base) / 2, nested);
            }
            push(value, at);
            at = skipSpace(bytes, at);
            more = continues(bytes, at, '}');
            at = more ? skipSpace(bytes, at + 1) : at;
        }
        return new JsonObject(this, bytes, start, at + 1, pop(base), nested, path);
    }

    private JsonArray array(byte[] bytes, int start, NamePath elements, int depth) {
        int base = top;
        Object[] nested = null;
        int at = skipSpace(bytes, start + 1);
        boolean more = bytes[at] != ']';
        while (more) {
            Object child = bytes[at] == '{' ? object(bytes, at, elements, deeper(depth)) : null;
            int end = endOf(child, bytes, at, depth);
            nested = keep(child, (top - base) / 2, nested);
            push(at, end);
            at = skipSpace(bytes, end);
            more = continues(bytes, at, ']');
            at = more ? skipSpace(bytes, at + 1) : at;
        }
        return new JsonArray(this, bytes, start, at + 1, pop(base), nested, elements);
    }

    private @Nullable Object child(byte[] bytes, int at, NamePath member, int depth) {
        if (member.known != null) {
            return member.known.at(bytes, at);
        }
        return member.inside == null ? null : container(bytes, at, member.inside, deeper(depth));
    }

    private int endOf(@Nullable Object child, byte[] bytes, int start, int depth) {
        if (child instanceof JsonContainer container) {
            return container.end();
        }
        return child instanceof KnownValues.Known known ? start + known.bytes.length : skip(bytes, start, depth);
    }

    private static Object @Nullable [] keep(@Nullable Object child, int index, Object @Nullable [] nested) {
        if (child == null) {
            return nested;
        }
        Object[] kept = nested == null ? new Object[index + 4] : nested;
        if (index >= kept.length) {
            kept = Arrays.copyOf(kept, 2 * index);
        }
        kept[index] = child;
        return kept;
    }

    private int skip(byte[] bytes, int start, int depth) {
        if ((bytes[start] | 0x20) != '{') {
            return Scalars.end(bytes, start);
        }
        int inner = deeper(depth);
        char close = bytes[start] == '{' ? '}' : ']';
        int at = skipSpace(bytes, start + 1);
        boolean more = bytes[at] != close;
        while (more) {
            if (close == '}') {
                at = skipSpace(bytes, skipColon(bytes, endOfName(bytes, at)));
            }
            at = skipSpace(bytes, skip(bytes, at, inner));
            more = continues(bytes, at, close);
            at = more ? skipSpace(bytes, at + 1) : at;
        }
        return at + 1;
    }

    private NamePath nextName(NamePath path, byte[] bytes, int at) {
        NamePath next = path.runnerUpAt(bytes, at);
        if (next != null) {
            afterColon = at + next.literal.length;
        } else {
            int end = endOfName(bytes, at);
            afterColon = skipColon(bytes, end);
            String spelling = new String(bytes, at, end - at, ISO_8859_1);
            next = path.find(spelling);
            if (next == null) {
                next = new NamePath(path, JsonValues.text(bytes, at, end), (spelling + ":").getBytes(ISO_8859_1));
                path.add(spelling, next);
                paths++;
            }
        }
        path.predict(next);
        return next;
    }

    Layout layoutOf(NamePath path) {
        if (path.layout == null) {
            path.layout = layouts.computeIfAbsent(path.names(), Layout::new);
        }
        return path.layout;
    }

    private static int endOfName(byte[] bytes, int at) {
        if (bytes[at] != '"') {
            throw new MalformedJson("expected a name in double quotes", bytes, at);
        }
        return Scalars.endOfString(bytes, at);
    }

    private int skipColon(byte[] bytes, int from) {
        int at = skipSpace(bytes, from);
        if (bytes[at] != ':') {
            throw new MalformedJson("expected a colon after the name", bytes, at);
        }
        return at + 1;
    }

    private static boolean continues(byte[] bytes, int at, char close) {
        if (bytes[at] == ',') {
            return true;
        }
        if (bytes[at] != close) {
            throw new MalformedJson("expected a comma or " + close, bytes, at);
        }
        return false;
    }

    private int skipSpace(byte[] bytes, int at) {
        return bytes[at] > ' ' ? at : endOfSpace(bytes, at);
    }

    private int endOfSpace(byte[] bytes, int from) {
        int at = from;
        while (Whitespace.is(bytes[at])) {
            sawLineBreak |= bytes[at] == '\n' || bytes[at] == '\r';
            at++;
        }
        return at;
    }

    private static int deeper(int depth) {
        if (depth >= DEEPEST) {
            throw tooDeep();
        }
        return depth + 1;
    }

    public static EventFailure tooDeep() {
        return new EventFailure("a value is nested more than " + DEEPEST + " levels deep, the most that gsfn takes");
    }

    private void push(int start, int end) {
        if (top == stack.length) {
            stack = Arrays.copyOf(stack, 2 * top);
        }
        stack[top] = start;
        stack[top + 1] = end;
        top += 2;
    }

    private int[] pop(int base) {
        int[] spans = Arrays.copyOfRange(stack, base, top);
        top = base;
        return spans;
    }
}
