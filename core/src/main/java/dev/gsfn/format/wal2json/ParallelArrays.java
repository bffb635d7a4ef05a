package dev.gsfn.format.wal2json;

import dev.gsfn.json.Edit;
import dev.gsfn.json.JsonArray;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Literal;
import dev.gsfn.json.Member;
import dev.gsfn.json.SpanMemo;
import dev.gsfn.row.PlainValues;
import dev.gsfn.row.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of version 1's lists of columns, in which each attribute has an array of its own, such as {@code keynames}. */
final class ParallelArrays {
    static final ParallelArrays COLUMNS =
            new ParallelArrays("column", "name", "type", "typeoid", "position", "optional", "default");
    static final ParallelArrays IDENTITY = new ParallelArrays("key", "name", "type", "typeoid");
    static final ParallelArrays KEY = new ParallelArrays("pk", "name", "type");

    private final List<String> attributes;
    private final List<Member> members;
    private final Member values;

    private ParallelArrays(String prefix, String... attributes) {
        this.attributes = List.of(attributes);
        List<Member> named = new ArrayList<>();
        for (String attribute : attributes) {
            named.add(new Member(prefix + attribute + "s"));
        }
        members = List.copyOf(named);
        values = new Member(prefix + "values");
    }

    int @Nullable [] valuesIn(@Nullable JsonObject holder) {
        JsonArray array = holder == null ? null : holder.array(values);
        return array == null ? null : array.spans();
    }

    void addAllButValues(@Nullable JsonObject holder, SpanMemo<?> memo) {
        for (int index = 0; holder != null && index < members.size(); index++) {
            memo.with(holder, members.get(index));
        }
        memo.with(Literal.NULL);
    }

    List<Map<String, @Nullable Object>> describe(@Nullable JsonObject holder) {
        List<Map<String, @Nullable Object>> columns = new ArrayList<>();
        for (int attribute = 0; holder != null && attribute < members.size(); attribute++) {
            if (holder.value(members.get(attribute)) instanceof List<?> list) {
                for (int index = 0; index < list.size(); index++) {
                    if (index == columns.size()) {
                        columns.add(new LinkedHashMap<>());
                    }
                    columns.get(index).put(attributes.get(attribute), list.get(index));
                }
            }
        }
        return columns;
    }

    /** Each attribute's array for an output shape, or null for one that the heading does not have. */
    @Nullable
    Literal[] arraysFor(Shape shape, Heading heading) {
        List<Map<String, @Nullable Object>> columns =
                shape.columns().stream().map(heading::describe).toList();
        @Nullable Literal[] arrays = new Literal[attributes.size()];
        for (int index = 0; index < arrays.length; index++) {
            String attribute = attributes.get(index);
            if (columns.isEmpty() ? index == 0 : columns.get(0).containsKey(attribute)) {
                arrays[index] = Literal.of(out -> PlainValues.write(
                        columns.stream().map(column -> column.get(attribute)).toList(), out));
            }
        }
        return arrays;
    }

    /** Sets the arrays among an object's members, or removes them. */
    void edit(@Nullable Literal @Nullable [] arrays, Edit.@Nullable Value newValues, Edit edit) {
        for (int index = 0; index < members.size(); index++) {
            Literal array = arrays == null ? null : arrays[index];
            if (array == null) {
                edit.remove(members.get(index));
            } else {
                edit.set(members.get(index), out -> out.raw(array));
            }
        }
        if (newValues == null) {
            edit.remove(values);
        } else {
            edit.set(values, newValues);
        }
    }

    /** Writes the arrays as an object of their own. */
    void write(@Nullable Literal[] arrays, Edit.@Nullable Value newValues, JsonWriter out) {
        out.raw('{');
        for (int index = 0; index < members.size(); index++) {
            Literal array = arrays[index];
            if (array != null) {
                out.string(members.get(index).name()).raw(':').raw(array).raw(',');
            }
        }
        if (newValues != null) {
            newValues.write(out.string(values.name()).raw(':'));
        }
        out.close('}');
    }
}
