package dev.gsfn.connect.value;

import dev.gsfn.json.Member;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads and replaces the members of a Struct or a Map. */
public final class Members {
    private Members() {}

    public static boolean hasMembers(Object value) {
        return value instanceof Struct || value instanceof Map;
    }

    public static boolean has(Object value, Member member) {
        return value instanceof Struct struct
                ? struct.schema().field(member.name()) != null
                : ((Map<?, ?>) value).containsKey(member.name());
    }

    /** Null where the member is null or missing, or the value has no members. */
    public static @Nullable Object get(@Nullable Object value, Member member) {
        if (value instanceof Struct struct) {
            Field field = struct.schema().field(member.name());
            return field == null ? null : get(struct, field);
        }
        return value instanceof Map<?, ?> map ? map.get(member.name()) : null;
    }

    /** Struct.get alone would give a column's default in the place of a real null. */
    public static @Nullable Object get(Struct struct, Field field) {
        Object value = struct.get(field);
        Schema schema = field.schema();
        return value != null && value == schema.defaultValue() && schema.isOptional()
                ? struct.getWithoutDefault(field.name())
                : value;
    }

    /** A copy with other values. A Struct keeps its schema, and so gains no member. */
    public static Object with(Object value, Map<Member, ? extends @Nullable Object> replacements) {
        if (value instanceof Struct struct) {
            Struct copy = under(struct.schema(), struct);
            replacements.forEach((member, replacement) -> {
                if (has(copy, member)) {
                    copy.put(member.name(), replacement);
                }
            });
            return copy;
        }
        Map<Object, @Nullable Object> copy = new LinkedHashMap<>((Map<?, ?>) value);
        replacements.forEach((member, replacement) -> copy.put(member.name(), replacement));
        return copy;
    }

    /** A copy under a schema with the same fields. */
    public static Struct under(Schema schema, Struct struct) {
        Struct copy = new Struct(schema);
        for (Field field : schema.fields()) {
            copy.put(field, get(struct, field));
        }
        return copy;
    }
}
