package dev.gsfn.bench.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Orders as Debezium's PostgreSQL connector writes them. */
public enum Debezium implements Function<OrderChange, String> {
    BARE,
    WITH_SCHEMA,
    /** With keys and tombstones, as a console consumer prints them. */
    KEYED,
    /** With schemas and keys, spread over {@link #TABLES} tables. */
    MANY_TABLES;

    public static final int TABLES = 200;

    private static final String SCHEMA = resource("orders.schema.json");
    private static final String KEY_SCHEMA =
            "{\"type\":\"struct\",\"fields\":[{\"type\":\"int64\",\"optional\":false,\"field\":\"id\"}],\"optional\":false,\"name\":\"shop.public.orders.Key\"}";

    @Override
    public String apply(OrderChange change) {
        String payload =
                envelope(image(change.before()), image(change.after()), change.kind("c", "u", "d"), change.micros());
        String key = "{\"id\":" + change.row().id() + "}";
        return switch (this) {
            case BARE -> payload;
            case WITH_SCHEMA -> wrapped(SCHEMA, payload);
            case KEYED -> key + "\t" + payload + (change.after() == null ? "\n" + key + "\tnull" : "");
            case MANY_TABLES ->
                (wrapped(KEY_SCHEMA, key) + "\t" + wrapped(SCHEMA, payload))
                        .replace("orders", "orders_" + change.row().id() % TABLES)
                        .replace("customer_id", "customer_" + change.row().id() % TABLES);
        };
    }

    static String envelope(String before, String after, String op, long micros) {
        long lsn = micros % 1_000_000_000;
        return "{\"before\":" + before + ",\"after\":" + after
                + ",\"source\":{\"version\":\"3.1.0.Final\",\"connector\":\"postgresql\",\"name\":\"shop\",\"ts_ms\":"
                + micros / 1000
                + ",\"snapshot\":\"false\",\"db\":\"shop\",\"sequence\":\"[\\\"" + lsn + "\\\",\\\"" + (lsn + 200)
                + "\\\"]\",\"ts_us\":" + micros + ",\"ts_ns\":" + micros
                + "000,\"schema\":\"public\",\"table\":\"orders\",\"txId\":" + lsn / 3000 + ",\"lsn\":" + lsn
                + ",\"xmin\":null},\"transaction\":null,\"op\":\"" + op
                + "\",\"ts_ms\":" + (micros / 1000 + 150) + ",\"ts_us\":" + (micros + 150_000) + ",\"ts_ns\":"
                + (micros + 150_000) + "123}";
    }

    private static String image(@Nullable Order order) {
        return order == null ? "null" : Order.object(order.encoded());
    }

    private static String wrapped(String schema, String payload) {
        return "{\"schema\":" + schema + ",\"payload\":" + payload + "}";
    }

    private static String resource(String name) {
        try (InputStream in = Debezium.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).strip();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
