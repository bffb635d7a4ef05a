package dev.gsfn.json;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers a result by the bytes of a few values, such as a table by its names, so that none is decoded twice. */
public final class SpanMemo<V> {
    private static final int MOST_ENTRIES = 16_384;

    private final JsonWriter key = new JsonWriter();
    private final Map<ByteBuffer, Entry<V>> entries = new HashMap<>();
    private @Nullable Entry<V> last;

    private record Entry<V>(byte[] key, V value) {}

    /** Adds a member's value, which may be missing, to the key of the next {@link #get}. */
    public SpanMemo<V> with(JsonObject object, Member member) {
        key.raw(object, object.indexOf(member)).raw(',');
        return this;
    }

    public V get(Supplier<V> compute) {
        byte[] bytes = key.reserve(0);
        int size = key.size();
        key.setSize(0);
        Entry<V> entry = last;
        if (entry == null || !Arrays.equals(entry.key, 0, entry.key.length, bytes, 0, size)) {
            entry = lookUp(Arrays.copyOf(bytes, size), compute);
            last = entry;
        }
        return entry.value;
    }

    private Entry<V> lookUp(byte[] bytes, Supplier<V> compute) {
        if (entries.size() >= MOST_ENTRIES) {
            entries.clear();
        }
        return entries.computeIfAbsent(ByteBuffer.wrap(bytes), missing -> new Entry<>(bytes, compute.get()));
    }
}
