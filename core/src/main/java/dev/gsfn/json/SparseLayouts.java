package dev.gsfn.json;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the layouts of objects that may leave out any member. The usual tree of names would grow with nearly every such
 * object. Here each name has one node whatever its position, and a layout is cached only once it proves common.
 */
public final class SparseLayouts {
    /** A cached layout gets its own plan, which costs about as much as this many one-off rows. */
    public static final int SIGHTINGS_TO_CACHE = 32;

    /** Few enough that the plans of wide rows seldom overflow the caches. */
    private static final int SLOTS = 1024;

    private final KnownNames known;
    private final Map<String, Integer> numbers = new HashMap<>();

    // By the hash of an object's names: the latest hash, how often it came in a row, and the cached layout.
    private final int[] hashes = new int[SLOTS];
    private final int[] sightings = new int[SLOTS];
    private final @Nullable Layout[] layouts = new Layout[SLOTS];

    /** For each name's number, the latest object that had the name. This finds duplicate names. */
    private long[] lastObjects = new long[16];

    private long objects;

    SparseLayouts(KnownNames known) {
        this.known = known;
        known.grewBy(3L * Integer.BYTES * SLOTS);
    }

    Layout of(NamePath[] members, int size) {
        int hash = size;
        for (int index = 0; index < size; index++) {
            hash = (hash + members[index].name.hashCode()) * 0x9e3779b9;
            hash ^= hash >>> 15;
        }
        int slot = hash & (SLOTS - 1);
        Layout layout = layouts[slot];
        if (layout != null && hasNames(layout.names(), members, size)) {
            return layout;
        }
        List<String> names = distinctNames(members, size);
        sightings[slot] = hashes[slot] == hash ? sightings[slot] + 1 : 1;
        hashes[slot] = hash;
        if (sightings[slot] < SIGHTINGS_TO_CACHE) {
            return Layout.oneOff(names);
        }
        Layout kept = known.layoutOf(names);
        layouts[slot] = kept;
        return kept;
    }

    private static boolean hasNames(List<String> names, NamePath[] members, int size) {
        boolean same = names.size() == size;
        for (int index = 0; same && index < size; index++) {
            same = names.get(index).equals(members[index].name);
        }
        return same;
    }

    private List<String> distinctNames(NamePath[] members, int size) {
        objects++;
        String[] names = new String[size];
        for (int index = 0; index < size; index++) {
            NamePath member = members[index];
            if (member.number < 0) {
                member.number = numberOf(member.name);
            }
            if (lastObjects[member.number] == objects) {
                throw Layout.repeats(member.name);
            }
            lastObjects[member.number] = objects;
            names[index] = member.name;
        }
        return List.of(names);
    }

    private int numberOf(String name) {
        numbers.putIfAbsent(name, numbers.size());
        if (numbers.size() > lastObjects.length) {
            lastObjects = Arrays.copyOf(lastObjects, 2 * numbers.size());
        }
        return numbers.getOrDefault(name, 0);
    }
}
