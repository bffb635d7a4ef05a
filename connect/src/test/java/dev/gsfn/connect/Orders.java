package dev.gsfn.connect;

import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;

/** Records of a table of orders, as a Debezium source connector makes them. */
final class Orders {
    static final Schema KEY = SchemaBuilder.struct()
            .name("shop.public.orders.Key")
            .field("id", Schema.INT64_SCHEMA)
            .build();
    static final Schema ROW = SchemaBuilder.struct()
            .name("shop.public.orders.Value")
            .optional()
            .field("id", Schema.INT64_SCHEMA)
            .field("status", Schema.STRING_SCHEMA)
            .field("email", Schema.OPTIONAL_STRING_SCHEMA)
            .field(
                    "tier",
                    SchemaBuilder.string().optional().defaultValue("basic").build())
            .field("amount", Decimal.builder(2).optional().build())
            .field("day", Date.builder().optional().build())
            .field("photo", Schema.OPTIONAL_BYTES_SCHEMA)
            .build();
    private static final Schema SOURCE = SchemaBuilder.struct()
            .field("connector", Schema.STRING_SCHEMA)
            .field("db", Schema.STRING_SCHEMA)
            .field("schema", Schema.STRING_SCHEMA)
            .field("table", Schema.STRING_SCHEMA)
            .field("query", Schema.OPTIONAL_STRING_SCHEMA)
            .build();
    private static final Schema ENVELOPE = SchemaBuilder.struct()
            .name("shop.public.orders.Envelope")
            .field("before", ROW)
            .field("after", ROW)
            .field("source", SOURCE)
            .field("op", Schema.STRING_SCHEMA)
            .build();

    private Orders() {}

    static Struct key(long id) {
        return new Struct(KEY).put("id", id);
    }

    static Struct row(long id, String status) {
        return new Struct(ROW).put("id", id).put("status", status).put("email", "ann@example.org");
    }

    static SinkRecord insert(Struct after) {
        return change("c", null, after);
    }

    static SinkRecord delete(Struct before) {
        return change("d", before, null);
    }

    static SinkRecord change(String op, Struct before, Struct after) {
        Struct source = new Struct(SOURCE)
                .put("connector", "postgresql")
                .put("db", "shop")
                .put("schema", "public")
                .put("table", "orders")
                .put("query", "update orders set email = 'ann@example.org'");
        Struct envelope = new Struct(ENVELOPE)
                .put("before", before)
                .put("after", after)
                .put("source", source)
                .put("op", op);
        return record(key((after == null ? before : after).getInt64("id")), envelope);
    }

    static SinkRecord tombstone(long id) {
        return record(key(id), null);
    }

    static SinkRecord record(Object key, Object value) {
        return new SinkRecord("shop.public.orders", 3, schemaOf(key), key, schemaOf(value), value, 41);
    }

    private static Schema schemaOf(Object value) {
        return value instanceof Struct struct ? struct.schema() : null;
    }

    static Struct part(SinkRecord record, String member) {
        return ((Struct) record.value()).getStruct(member);
    }
}
