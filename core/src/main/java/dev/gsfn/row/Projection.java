package dev.gsfn.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Some of a shape's columns. */
public final class Projection {
    private final int[] indexes;
    private final Shape shape;

    public Projection(Shape from, int[] indexes) {
        this.indexes = indexes;
        List<Column> columns = new ArrayList<>();
        for (int index : indexes) {
            columns.add(from.column(index));
        }
        this.shape = new Shape(columns);
    }

    /** Those of the named columns that the shape has, in the names' order. */
    public static Projection of(Shape from, List<String> names) {
        int[] indexes = new int[names.size()];
        int found = 0;
        for (String name : names) {
            indexes[found] = from.find(name);
            found += indexes[found] < 0 ? 0 : 1;
        }
        return new Projection(from, Arrays.copyOf(indexes, found));
    }

    public static Projection of(Shape from, Predicate<String> isKept) {
        return new Projection(
                from,
                IntStream.range(0, from.size())
                        .filter(index -> isKept.test(from.column(index).name()))
                        .toArray());
    }

    public Shape shape() {
        return shape;
    }

    public Row apply(Row row) {
        return RowBuilder.pick(row, indexes, shape).build();
    }
}
