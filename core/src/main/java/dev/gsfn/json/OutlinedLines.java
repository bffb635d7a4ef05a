package dev.gsfn.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes lines of JSON that gsfn then reads back, and keeps an outline of each: where the values of its objects lie.
 * Such a line is not scanned, so it must be well-formed. Whatever is copied from the input must therefore go through
 * {@link #text}, or be followed by {@link #requireScan}.
 *
 * <p>To write an object, call {@link #open}, then {@link #name} for each member, and then {@link #close}. After each
 * name, write its value, unless that is fixed.
 */
public final class OutlinedLines {
    /** In the place of an object's outline, for a value or a line that has none. */
    public static final int NONE = -1;

    /** The outlines share one array, since allocating each would add a third to the time of writing. */
    private int[] slots = new int[0];

    /**
     * An outline is a run of slots: one for the object's names, and then two for each name and for the closing brace.
     * The first of the two is where that text starts, and the second is the outline of the value after it, if any.
     */
    private int used;

    private final List<ObjectNames> namesOfObjects = new ArrayList<>();
    private int[] outlineOfLine = new int[0];
    private JsonWriter out = new JsonWriter();
    private int lines;
    private boolean needsScan;

    /** Forgets all lines, and writes the next one at the start of this buffer. */
    public void reset(byte[] buffer) {
        out = new JsonWriter(buffer);
        namesOfObjects.clear();
        used = 0;
        lines = 0;
        needsScan = false;
    }

    public JsonWriter out() {
        return out;
    }

    /** Starts an object, and returns its outline. */
    public int open(ObjectNames names) {
        int object = used;
        used = slotOf(object, names.texts.length);
        if (used > slots.length) {
            slots = Arrays.copyOf(slots, 2 * used);
        }
        slots[object] = namesOfObjects.size();
        namesOfObjects.add(names);
        return object;
    }

    private static int slotOf(int object, int index) {
        return object + 1 + 2 * index;
    }

    /** Writes the name at this index, and returns the writer for its value. */
    public JsonWriter name(int object, ObjectNames names, int index) {
        int slot = slotOf(object, index);
        slots[slot] = out.size();
        slots[slot + 1] = NONE;
        return out.raw(names.texts[index]);
    }

    /** Notes the outline of the value that was written at this index, which may be {@link #NONE}. */
    public void nest(int object, int index, int value) {
        slots[slotOf(object, index) + 1] = value;
    }

    /** Ends an object, and returns its outline. */
    public int close(int object, ObjectNames names) {
        name(object, names, names.texts.length - 1);
        return object;
    }

    /** Drops an outline that will not be used, which must be the latest that is not nested in another. */
    public void drop(int outline) {
        if (outline != NONE) {
            namesOfObjects.subList(slots[outline], namesOfObjects.size()).clear();
            used = outline;
        }
    }

    /** Writes bytes that should be UTF-8 as a string. */
    public void text(byte[] utf8, int start, int end) {
        if (!out.simpleString(utf8, start, end)) {
            richText(utf8, start, end);
        }
    }

    private void richText(byte[] utf8, int start, int end) {
        int quote = out.size();
        out.string(utf8, start, end);
        int ascii = start;
        while (ascii < end && utf8[ascii] >= 0) {
            ascii++;
        }
        if (ascii < end) {
            checkString(quote);
        }
    }

    private void checkString(int quote) {
        try {
            Scalars.endOfString(out.reserve(JsonScanner.PADDING), quote);
        } catch (MalformedJson notUtf8) {
            requireScan();
        }
    }

    /** Has the current line scanned like any other input, which reports what is wrong with it. */
    public void requireScan() {
        needsScan = true;
    }

    /** Ends a line that holds one object. */
    public void endLine(int outline) {
        out.raw('\n');
        if (lines == outlineOfLine.length) {
            outlineOfLine = Arrays.copyOf(outlineOfLine, 2 * lines + 1);
        }
        outlineOfLine[lines++] = needsScan ? NONE : outline;
        needsScan = false;
    }

    /**
     * Returns the object on a line, counted from 0, as the scanner would give it. Returns null if the line must be
     * scanned, or does not start at this position.
     */
    public @Nullable JsonObject read(int line, byte[] bytes, int start, JsonScanner scanner) {
        int outline = line < lines ? outlineOfLine[line] : NONE;
        return outline == NONE || slots[slotOf(outline, 0)] != start ? null : read(outline, bytes, scanner);
    }

    private JsonObject read(int object, byte[] bytes, JsonScanner scanner) {
        ObjectNames names = namesOfObjects.get(slots[object]);
        int count = names.texts.length - 1;
        int[] spans = new int[2 * count];
        Object[] nested = null;
        int slot = slotOf(object, 0);
        for (int index = 0; index < count; index++, slot += 2) {
            spans[2 * index] = slots[slot] + names.valueOffsets[index];
            spans[2 * index + 1] = slots[slot + 2];
            Object child = slots[slot + 1] == NONE ? names.fixedValues[index] : read(slots[slot + 1], bytes, scanner);
            if (child != null) {
                nested = nested == null ? new Object[count] : nested;
                nested[index] = child;
            }
        }
        int start = slots[slotOf(object, 0)];
        int end = slots[slot] + names.texts[count].length;
        return new JsonObject(scanner, bytes, start, end, spans, nested, scanner.known.pathOf(names));
    }
}
