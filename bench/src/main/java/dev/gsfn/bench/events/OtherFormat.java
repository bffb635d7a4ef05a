package dev.gsfn.bench.events;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Orders as the other sources write them. */
public enum OtherFormat implements Function<OrderChange, String> {
    PLAIN,
    ROWS,
    FLATTENED,
    CANAL,
    MAXWELL,
    OGG,
    WAL2JSON_1,
    WAL2JSON_2,
    DMS;

    private static final String WAL_TABLE = "\"schema\":\"public\",\"table\":\"orders\"";
    private static final String MYSQL_TYPES = Order.object(
                    Order.TYPES.stream().map(Order::quoted).toList())
            .replace("numeric", "decimal")
            .replace("boolean", "tinyint(1)");

    @Override
    public String apply(OrderChange change) {
        String row = image(change.row());
        String kind = change.kind("insert", "update", "delete");
        return switch (this) {
            case PLAIN ->
                "{\"op\":\"" + kind + "\",\"table\":\"public.orders\",\"key\":{\"id\":"
                        + change.row().id() + "}," + images(change) + "}";
            case ROWS -> row;
            case FLATTENED ->
                Order.object(change.row().encoded())
                        .replaceFirst(
                                "}$",
                                ",\"__op\":\"" + change.kind("c", "u", "d")
                                        + "\",\"__table\":\"orders\",\"__source_ts_ms\":" + change.micros() / 1000
                                        + ",\"__deleted\":\"" + (change.after() == null) + "\"}");
            case CANAL -> canal(change);
            case MAXWELL ->
                "{\"database\":\"shop\",\"table\":\"orders\",\"type\":\"" + kind + "\",\"ts\":"
                        + change.micros() / 1_000_000 + ",\"xid\":" + change.number() + ",\"commit\":true,\"data\":"
                        + row + (isUpdate(change) ? ",\"old\":" + old(change, Order::readable) : "") + "}";
            case OGG ->
                "{\"table\":\"PUBLIC.orders\",\"op_type\":\"" + change.kind("I", "U", "D")
                        + "\",\"op_ts\":\"2025-01-01 00:00:07.000000\",\"current_ts\":\"2025-01-01T00:00:08.000000\",\"pos\":\"0000"
                        + change.micros() + "\",\"primary_keys\":[\"id\"]," + images(change) + "}";
            case WAL2JSON_1 ->
                "{\"change\":[{\"kind\":\"" + kind + "\"," + WAL_TABLE + arrays(",", "column", change.after(), "")
                        + arrays(",\"oldkeys\":{", "key", change.before(), "}") + "}]}";
            case WAL2JSON_2 ->
                "{\"action\":\"" + change.kind("I", "U", "D") + "\"," + WAL_TABLE + columns("columns", change.after())
                        + columns("identity", change.before()) + "}";
            case DMS ->
                "{\"data\":" + row
                        + ",\"metadata\":{\"timestamp\":\"2025-01-01T00:00:07.000000Z\",\"record-type\":\"data\",\"operation\":\""
                        + kind
                        + "\",\"partition-key-type\":\"schema-table\",\"schema-name\":\"public\",\"table-name\":\"orders\",\"transaction-id\":"
                        + change.number() + "}}";
        };
    }

    private static boolean isUpdate(OrderChange change) {
        return change.before() != null && change.after() != null;
    }

    private static String image(@Nullable Order order) {
        return order == null ? "null" : Order.object(order.readable());
    }

    private static String images(OrderChange change) {
        return "\"before\":" + image(change.before()) + ",\"after\":" + image(change.after());
    }

    private static String canal(OrderChange change) {
        return "{\"data\":[" + Order.object(asText(change.row())) + "],\"database\":\"shop\",\"es\":"
                + change.micros() / 1000 + ",\"id\":" + change.number() + ",\"isDdl\":false,\"mysqlType\":"
                + MYSQL_TYPES
                + ",\"old\":" + (isUpdate(change) ? "[" + old(change, OtherFormat::asText) + "]" : "null")
                + ",\"pkNames\":[\"id\"],\"sql\":\"\",\"table\":\"orders\",\"ts\":" + change.micros() / 1000
                + ",\"type\":\"" + change.kind("INSERT", "UPDATE", "DELETE") + "\"}";
    }

    private static List<String> asText(Order order) {
        return order.readable().stream()
                .map(value -> switch (value) {
                    case "null" -> value;
                    case "true" -> "\"1\"";
                    case "false" -> "\"0\"";
                    default -> value.startsWith("\"") ? value : Order.quoted(value);
                })
                .toList();
    }

    /** The previous values of the columns that changed. */
    private static String old(OrderChange change, Function<Order, List<String>> values) {
        List<String> before = values.apply(requireNonNull(change.before()));
        List<String> after = values.apply(change.row());
        return IntStream.range(0, before.size())
                .filter(column -> !before.get(column).equals(after.get(column)))
                .mapToObj(column -> Order.quoted(Order.NAMES.get(column)) + ":" + before.get(column))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String arrays(String opening, String prefix, @Nullable Order order, String closing) {
        return order == null
                ? ""
                : opening + "\"" + prefix + "names\":[\"" + String.join("\",\"", Order.NAMES) + "\"],\"" + prefix
                        + "types\":[\"" + String.join("\",\"", Order.TYPES) + "\"],\"" + prefix + "values\":["
                        + String.join(",", order.readable()) + "]" + closing;
    }

    private static String columns(String member, @Nullable Order order) {
        if (order == null) {
            return "";
        }
        List<String> values = order.readable();
        return IntStream.range(0, values.size())
                .mapToObj(column -> "{\"name\":\"" + Order.NAMES.get(column) + "\",\"type\":\""
                        + Order.TYPES.get(column) + "\",\"value\":" + values.get(column) + "}")
                .collect(Collectors.joining(",", ",\"" + member + "\":[", "]"));
    }
}
