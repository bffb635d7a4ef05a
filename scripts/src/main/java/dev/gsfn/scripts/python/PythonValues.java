package dev.gsfn.scripts.python;

import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Kind;
import dev.gsfn.row.PlainText;
import dev.gsfn.scripts.Sandbox;
import dev.gsfn.scripts.ScriptValues;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Converts values, with the help of {@code values.py}. */
final class PythonValues {
    private static final int NANOSECONDS_IN_A_MICROSECOND = 1000;
    private static final int LAST_YEAR = 9999;

    private final Value namespace;
    private final Map<String, Value> helpers = new HashMap<>();

    PythonValues(Context context) {
        // In a namespace of its own, so that the script neither sees nor replaces the helpers.
        namespace = context.eval(Python.ID, "lambda text: (lambda names: exec(text, names) or names)({})")
                .execute(Sandbox.resource(Python.ID, PythonValues.class, "values.py")
                        .getCharacters()
                        .toString());
    }

    Value call(String helper, @Nullable Object... arguments) {
        return helper(helper).execute(arguments);
    }

    private Value helper(String name) {
        return helpers.computeIfAbsent(name, namespace::getHashValue);
    }

    Object toScript(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return call("Decimal", decimal.toString());
        }
        if (value instanceof Float real) {
            return ScriptValues.widened(real);
        }
        if (value == null) {
            // Java's null would be a foreign object that only resembles None.
            return helper("none");
        }
        if (value instanceof String || value instanceof Boolean || value instanceof Number) {
            return value;
        }
        if (value instanceof byte[] bytes) {
            return call("from_hex", HexFormat.of().formatHex(bytes));
        }
        if (value instanceof Collection<?> elements) {
            return call("sequence", elements.stream().map(this::toScript).toArray());
        }
        if (value instanceof Map<?, ?> members) {
            List<@Nullable Object> flat = new ArrayList<>();
            members.forEach((name, member) -> {
                flat.add(String.valueOf(name));
                flat.add(toScript(member));
            });
            return call("pairs", flat.toArray());
        }
        return value instanceof TemporalAccessor moment ? temporal(moment) : PlainText.format(value);
    }

    /** A date outside Python's years is given as its text. */
    private Object temporal(TemporalAccessor moment) {
        LocalDate date = moment.query(TemporalQueries.localDate());
        LocalTime time = moment.query(TemporalQueries.localTime());
        ZoneOffset offset = moment.query(TemporalQueries.offset());
        if (date != null && (date.getYear() < 1 || date.getYear() > LAST_YEAR)) {
            return PlainText.format(moment);
        }
        List<Object> fields = new ArrayList<>();
        if (date != null) {
            fields.addAll(List.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
        }
        if (time != null) {
            fields.addAll(List.of(
                    time.getHour(), time.getMinute(), time.getSecond(), time.getNano() / NANOSECONDS_IN_A_MICROSECOND));
        }
        if (offset != null) {
            fields.add(call("zone", offset.getTotalSeconds()));
        }
        return call(time == null ? "date" : date == null ? "time" : "datetime", fields.toArray());
    }

    /** Reads what {@code exported} in {@code values.py} gives. */
    @Nullable
    Object fromExported(Value value) {
        if (value.isNull()) {
            return null;
        }
        if (value.isString()) {
            return value.asString();
        }
        if (value.isBoolean()) {
            return value.asBoolean();
        }
        String type = value.getArrayElement(0).asString();
        Value content = value.getArrayElement(1);
        return switch (type) {
            case "DOUBLE" -> content.asDouble();
            case "BYTES" -> HexFormat.of().parseHex(content.asString());
            case "LIST" -> elements(content);
            case "MAP" -> members(elements(content));
            case "OTHER" ->
                throw new EventFailure("a column cannot hold a Python " + content.asString()
                        + "; use a str, a number, a bool, bytes, a date, time or datetime, a list or a dict");
            default -> PlainText.parse(content.asString(), Kind.valueOf(type));
        };
    }

    List<@Nullable Object> elements(Value list) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (long index = 0; index < list.getArraySize(); index++) {
            elements.add(fromExported(list.getArrayElement(index)));
        }
        return elements;
    }

    private static Map<String, @Nullable Object> members(List<@Nullable Object> flat) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int index = 0; index < flat.size(); index += 2) {
            members.put(String.valueOf(flat.get(index)), flat.get(index + 1));
        }
        return members;
    }
}
