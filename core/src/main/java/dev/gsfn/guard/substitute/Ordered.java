package dev.gsfn.guard.substitute;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * The JDK's immutable maps and sets iterate in an order that changes with every start of the JVM, and a row built
 * with {@code Map.of} would too. These keep the order given, and otherwise hold to the same contracts.
 */
public final class Ordered {
    private Ordered() {}

    public static Map<Object, Object> mapOf(Object[] keysAndValues) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            putNew(map, keysAndValues[i], keysAndValues[i + 1]);
        }
        return Collections.unmodifiableMap(map);
    }

    public static <K, V> Map<K, V> ofEntries(Map.Entry<K, V>[] entries) {
        Map<K, V> map = new LinkedHashMap<>();
        for (Map.Entry<K, V> entry : entries) {
            putNew(map, entry.getKey(), entry.getValue());
        }
        return Collections.unmodifiableMap(map);
    }

    public static <K, V> Map<K, V> copyOf(Map<K, V> original) {
        Map<K, V> map = new LinkedHashMap<>();
        original.forEach((key, value) -> putNew(map, key, value));
        return Collections.unmodifiableMap(map);
    }

    public static Set<Object> setOf(Object[] elements) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Object element : elements) {
            putNew(map, element, element);
        }
        return Collections.unmodifiableSet(map.keySet());
    }

    public static <T> Set<T> copyOf(Collection<T> original) {
        return Collections.unmodifiableSet(new LinkedHashSet<>(List.copyOf(original)));
    }

    public static <T> Collector<T, ?, Set<T>> toUnmodifiableSet() {
        return Collectors.collectingAndThen(Collectors.<T>toList(), Ordered::copyOf);
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(Function<T, K> key, Function<T, V> value) {
        return toUnmodifiableMap(key, value, (one, other) -> {
            throw new IllegalStateException("Duplicate key");
        });
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(
            Function<T, K> key, Function<T, V> value, BinaryOperator<V> merge) {
        return Collectors.collectingAndThen(
                Collectors.<T, K, V, Map<K, V>>toMap(key, value, merge, LinkedHashMap::new), Ordered::copyOf);
    }

    private static <K, V> void putNew(Map<K, V> map, K key, V value) {
        if (map.put(requireNonNull(key), requireNonNull(value)) != null) {
            throw new IllegalArgumentException("duplicate key: " + key);
        }
    }
}
