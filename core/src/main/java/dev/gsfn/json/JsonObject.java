package dev.gsfn.json;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A scanned object. Asking for a nested object teaches the scanner to index that member in its first pass. */
public final class JsonObject extends JsonContainer {
    /** The template that this object matched, or null if it was scanned. */
    final @Nullable ObjectTemplate template;

    private final Layout layout;

    JsonObject(
            JsonScanner scanner,
            byte[] bytes,
            int start,
            int end,
            int[] spans,
            @Nullable Object @Nullable [] nested,
            NamePath path) {
        super(scanner, bytes, start, end, spans, 0, nested, path);
        this.layout = scanner.layoutOf(path);
        this.template = null;
    }

    /** Creates an object that fits a template. */
    JsonObject(JsonScanner scanner, byte[] bytes, int start, ObjectTemplate template) {
        super(scanner, bytes, start, start + template.length, template.spans, start, null, template.path);
        this.layout = scanner.layoutOf(path);
        this.template = template;
    }

    /** Creates a sparse object. Its path has no names, and is shared by all of its members. */
    JsonObject(JsonScanner scanner, byte[] bytes, int start, int end, int[] spans, NamePath place, Layout layout) {
        super(scanner, bytes, start, end, spans, 0, null, place);
        this.layout = layout;
        this.template = null;
    }

    public Layout layout() {
        return layout;
    }

    public int indexOf(Member member) {
        return layout.indexOf(member);
    }

    public boolean has(Member member) {
        return indexOf(member) >= 0;
    }

    public @Nullable Object value(Member member) {
        return value(indexOf(member));
    }

    public @Nullable String text(Member member) {
        return text(indexOf(member));
    }

    /** The character of a string that has just one, or 0. */
    public int letter(Member member) {
        int index = indexOf(member);
        return first(index) == '"' && end(index) - start(index) == 3 ? bytes[start(index) + 1] : 0;
    }

    public @Nullable JsonObject object(Member member) {
        return object(indexOf(member));
    }

    /** Says that the objects at this index leave members out, and so may have a new layout in nearly every event. */
    public void expectSparse(int index) {
        if (first(index) == '{' && scanned(index) == null && inside(index).sparse == null) {
            inside(index).sparse = new SparseLayouts(scanner.known);
        }
    }

    public @Nullable JsonArray array(Member member) {
        return array(indexOf(member));
    }

    /**
     * Parses an object or array that many events repeat, or returns null if the member is a scalar. The scanner then
     * recognises the value by its bytes, and returns the same result without scanning or parsing it again.
     */
    public <T> @Nullable T repeated(Member member, Class<T> type, Function<Object, T> parse) {
        int index = indexOf(member);
        if (first(index) != '{' && first(index) != '[') {
            return null;
        }
        if (scanned(index) instanceof KnownValues.Known known && type.isInstance(known.parsed)) {
            return type.cast(known.parsed);
        }
        NamePath owner = pathOf(index);
        if (owner.known == null) {
            owner.known = new KnownValues();
        }
        KnownValues.Known known =
                owner.known.at(bytes, start(index), scanned(index) instanceof Literal fixed ? fixed : null);
        if (known != null && type.isInstance(known.parsed)) {
            return type.cast(known.parsed);
        }
        T parsed = parse.apply(requireNonNull(value(index)));
        if (known == null) {
            byte[] copy = Arrays.copyOfRange(bytes, start(index), end(index));
            owner.known.add(new KnownValues.Known(copy, parsed), bytes, start(index));
            scanner.known.grewBy((long) KnownValues.HEAP_PER_BYTE * copy.length);
        }
        return parsed;
    }

    @Override
    NamePath inside(int index) {
        NamePath owner = pathOf(index);
        if (owner.inside == null) {
            owner.inside = new NamePath();
        }
        return owner.inside;
    }

    private NamePath pathOf(int index) {
        return path.sparse != null ? path : path.ancestor(size() - 1 - index);
    }
}
