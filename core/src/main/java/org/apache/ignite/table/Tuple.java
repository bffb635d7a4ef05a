package org.apache.ignite.table;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named values, in the order in which they were first set. Names are kept as given. It is not thread-safe. */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Callers assign values without a cast.
public final class Tuple implements Iterable<Object> {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    private Tuple() {}

    public static Tuple create() {
        return new Tuple();
    }

    /** The capacity is only a hint. */
    public static Tuple create(int capacity) {
        return create();
    }

    public static Tuple create(Map<String, ?> values) {
        Tuple tuple = create();
        values.forEach(tuple::set);
        return tuple;
    }

    public static Tuple copy(Tuple tuple) {
        return create(tuple.values);
    }

    /** Adds or replaces a column, and returns this tuple. */
    public Tuple set(String columnName, @Nullable Object value) {
        values.put(requireNonNull(columnName, "a column needs a name"), value);
        return this;
    }

    public int columnCount() {
        return values.size();
    }

    public String columnName(int columnIndex) {
        return List.copyOf(values.keySet()).get(columnIndex);
    }

    /** The column's position from 0, or -1. */
    public int columnIndex(String columnName) {
        return List.copyOf(values.keySet()).indexOf(columnName);
    }

    /** Throws IllegalArgumentException if there is no such column. */
    public <T> @Nullable T value(String columnName) {
        if (!values.containsKey(columnName)) {
            throw new IllegalArgumentException("the tuple has no column " + columnName);
        }
        return (T) values.get(columnName);
    }

    public <T> @Nullable T value(int columnIndex) {
        return value(columnName(columnIndex));
    }

    public <T> @Nullable T valueOrDefault(String columnName, @Nullable T defaultValue) {
        return (T) values.getOrDefault(columnName, defaultValue);
    }

    /** A view of the columns, which cannot be changed. */
    public Map<String, @Nullable Object> asMap() {
        return Collections.unmodifiableMap(values);
    }

    @Override
    public Iterator<Object> iterator() {
        return asMap().values().iterator();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tuple tuple && values.equals(tuple.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return "Tuple " + values;
    }
}
