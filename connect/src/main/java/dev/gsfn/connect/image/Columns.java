package dev.gsfn.connect.image;

import dev.gsfn.row.Shape;
import java.util.List;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** The columns of an image, and the numbers of their cells in the first and in the second image of a record. */
public final class Columns {
    private final Shape shape;
    private final List<Field> fields;
    private final int[][] spans;

    /** @param fields empty where there is no schema */
    Columns(Shape shape, List<Field> fields) {
        this.shape = shape;
        this.fields = fields;
        spans = new int[2][2 * shape.size()];
        for (int side = 0; side < spans.length; side++) {
            for (int index = 0; index < shape.size(); index++) {
                spans[side][2 * index] = 2 * index + side;
                spans[side][2 * index + 1] = 1;
            }
        }
    }

    Shape shape() {
        return shape;
    }

    int[] spans(int side) {
        return spans[side];
    }

    @Nullable
    Schema schema(int index) {
        return fields.isEmpty() ? null : fields.get(index).schema();
    }
}
