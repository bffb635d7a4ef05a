package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gsfn.problem.EventFailure;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks JSON's grammar and finds where values lie, without decoding them. One belongs to each thread, and learns the
 * layouts that it meets. The input must be followed by {@link #PADDING} zero bytes.
 */
public final class JsonScanner {
    public static final int PADDING = 16;
    public static final int DEEPEST = 500;

    final KnownNames known = new KnownNames();

    private boolean sawLineBreak;

    // Scratch space for the sparse object that is being scanned.
    private int[] sparseSpans = {};
    private NamePath[] sparseMembers = {};

    public static byte[] padded(byte[] json) {
        return Arrays.copyOf(json, json.length + PADDING);
    }

    /** Scans the object whose opening brace is at this position. */
    public JsonObject object(byte[] bytes, int at) {
        sawLineBreak = false;
        return object(bytes, at, known.root(), 1);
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
        if (bytes[at] != '{') {
            return array(bytes, at, inside, depth);
        }
        if (inside.sparse != null) {
            return sparseObject(bytes, at, inside, inside.sparse, depth);
        }
        ObjectTemplates templates = inside.templates();
        ObjectTemplate template = templates.fitting(bytes, at);
        if (template != null) {
            return new JsonObject(this, bytes, at, template);
        }
        JsonObject object = object(bytes, at, inside, depth);
        if (!sawLineBreak) {
            templates.scanned(object);
        }
        return object;
    }

    private JsonObject object(byte[] bytes, int start, NamePath first, int depth) {
        int[] spans = new int[first.lastObjectSpans];
        Object[] nested = null;
        int filled = 0;
        NamePath path = first;
        int at = start + 1;
        while (true) {
            NamePath next = path.predicted;
            if (next != null && next.startsAt(bytes, at)) {
                at += next.length;
            } else {
                int close = skipSpace(bytes, at);
                if (bytes[close] == '}') {
                    if (filled != first.lastObjectSpans) {
                        first.lastObjectSpans = filled;
                    }
                    if (path.breaksLine) {
                        sawLineBreak = true;
                    }
                    return new JsonObject(this, bytes, start, close + 1, fitted(spans, filled), nested, path);
                }
                next = nextName(path, path, bytes, at);
                at += next.length;
            }
            path = next;
            int value = skipSpace(bytes, at);
            byte opening = bytes[value];
            if (opening <= '9') {
                at = opening == '"' ? Scalars.endOfString(bytes, value) : Scalars.endOfNumber(bytes, value);
            } else if ((opening | 0x20) != '{') {
                at = Scalars.end(bytes, value);
            } else {
                Object child = child(bytes, value, path, depth);
                at = endOf(child, bytes, value, depth);
                nested = keep(child, filled / 2, nested, spans.length / 2);
            }
            spans = withRoom(spans, filled);
            spans[filled] = value;
            spans[filled + 1] = at;
            filled += 2;
        }
    }

    /** Here each name predicts the next by itself. Nested values are checked now, but indexed only on demand. */
    private JsonObject sparseObject(byte[] bytes, int start, NamePath first, SparseLayouts layouts, int depth) {
        int filled = 0;
        NamePath path = first;
        int at = start + 1;
        while (true) {
            NamePath next = path.predicted;
            if (next == null || !next.startsAt(bytes, at)) {
                int close = skipSpace(bytes, at);
                if (bytes[close] == '}') {
                    Layout layout = layouts.of(sparseMembers, filled / 2);
                    return new JsonObject(
                            this, bytes, start, close + 1, Arrays.copyOf(sparseSpans, filled), first, layout);
                }
                next = nextName(path, first, bytes, at);
            }
            path = next;
            sawLineBreak |= path.breaksLine;
            if (filled == sparseSpans.length) {
                sparseSpans = withRoom(sparseSpans, filled);
                sparseMembers = Arrays.copyOf(sparseMembers, sparseSpans.length / 2);
            }
            int value = skipSpace(bytes, at + path.length);
            at = skip(bytes, value, depth);
            sparseMembers[filled / 2] = path;
            sparseSpans[filled] = value;
            sparseSpans[filled + 1] = at;
            filled += 2;
        }
    }

    private JsonArray array(byte[] bytes, int start, NamePath elements, int depth) {
        int[] spans = new int[elements.lastArraySpans];
        Object[] nested = null;
        int filled = 0;
        int at = skipSpace(bytes, start + 1);
        boolean more = bytes[at] != ']';
        while (more) {
            Object child = bytes[at] == '{' ? object(bytes, at, elements, deeper(depth)) : null;
            int end = endOf(child, bytes, at, depth);
            nested = keep(child, filled / 2, nested, spans.length / 2);
            spans = withRoom(spans, filled);
            spans[filled] = at;
            spans[filled + 1] = end;
            filled += 2;
            at = skipSpace(bytes, end);
            more = continues(bytes, at, ']');
            at = more ? skipSpace(bytes, at + 1) : at;
        }
        elements.lastArraySpans = filled;
        return new JsonArray(this, bytes, start, at + 1, fitted(spans, filled), nested, elements);
    }

    private @Nullable Object child(byte[] bytes, int at, NamePath member, int depth) {
        if (member.known != null) {
            return member.known.at(bytes, at, null);
        }
        return member.inside == null ? null : container(bytes, at, member.inside, deeper(depth));
    }

    private int endOf(@Nullable Object child, byte[] bytes, int start, int depth) {
        if (child instanceof JsonContainer container) {
            return container.end();
        }
        return child instanceof KnownValues.Known value ? start + value.bytes.length : skip(bytes, start, depth);
    }

    private static Object @Nullable [] keep(
            @Nullable Object child, int index, Object @Nullable [] nested, int expected) {
        if (child == null) {
            return nested;
        }
        Object[] kept = nested == null ? new Object[expected] : nested;
        if (index >= kept.length) {
            kept = Arrays.copyOf(kept, 2 * index + 1);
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

    /**
     * Reads from the end of a value, or from the opening brace, through the colon after the next name.
     *
     * @param owner the path under which the name's node is kept
     */
    private NamePath nextName(NamePath path, NamePath owner, byte[] bytes, int from) {
        NamePath next = path.runnerUpAt(bytes, from);
        if (next == null) {
            int name = skipSpace(bytes, from);
            if (path.parent != null && continues(bytes, name, '}')) {
                name = skipSpace(bytes, name + 1);
            }
            int end = endOfName(bytes, name);
            String spelling = new String(bytes, from, skipColon(bytes, end) - from, ISO_8859_1);
            next = owner.find(spelling);
            if (next == null) {
                next = owner.add(spelling, JsonValues.text(bytes, name, end));
                known.grewBy(NamePath.BYTES + 4L * spelling.length());
            }
        }
        path.predict(next);
        return next;
    }

    Layout layoutOf(NamePath path) {
        if (path.layout == null) {
            path.layout = known.layoutOf(path.names());
        }
        return path.layout;
    }

    private static int endOfName(byte[] bytes, int at) {
        if (bytes[at] != '"') {
            throw new MalformedJson(
                    bytes[at] == '}' ? "remove the comma before the closing brace" : "expected a name in double quotes",
                    bytes,
                    at);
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

    private static int[] withRoom(int[] spans, int filled) {
        return filled < spans.length ? spans : Arrays.copyOf(spans, 2 * filled + 16);
    }

    private static int[] fitted(int[] spans, int filled) {
        return filled == spans.length ? spans : Arrays.copyOf(spans, filled);
    }
}
