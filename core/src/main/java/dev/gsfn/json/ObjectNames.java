package dev.gsfn.json;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of the objects that {@link OutlinedLines} writes. Any thread may use it. */
public final class ObjectNames {
    final List<String> names;

    /** The text before each value, and after the last one. */
    final Literal[] texts;

    /** How far each value starts from its text. */
    final int[] valueOffsets;

    final @Nullable Literal[] fixedValues;

    public ObjectNames(List<String> names) {
        this(names, Map.of());
    }

    /** @param fixed the values that every object has, such as a schema. They are written along with their names */
    public ObjectNames(List<String> names, Map<String, Literal> fixed) {
        this.names = List.copyOf(names);
        texts = new Literal[names.size() + 1];
        valueOffsets = new int[names.size()];
        fixedValues = new Literal[names.size()];
        for (int index = 0; index < names.size(); index++) {
            JsonWriter text = new JsonWriter();
            valueOffsets[index] = text.raw(index == 0 ? '{' : ',')
                    .string(names.get(index))
                    .raw(':')
                    .size();
            Literal value = fixed.get(names.get(index));
            fixedValues[index] = value;
            texts[index] = Literal.of((value == null ? text : text.raw(value)).toString());
        }
        texts[names.size()] = Literal.of(names.isEmpty() ? "{}" : "}");
    }
}
