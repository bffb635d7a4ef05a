package dev.gsfn.bench.peers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;

/**
 * DuckDB: read_json with explicit columns, COPY TO json. Differences from the job: enveloped input is
 * written bare (no schema), and decimals must be non-negative and fit 63 bits (true of the generated orders).
 */
public final class DuckPeer {
    private DuckPeer() {}

    private static final String ROW = "STRUCT(id BIGINT, customer_id BIGINT, customer_name VARCHAR, email VARCHAR,"
            + " status VARCHAR, order_date INTEGER, order_time BIGINT, amount VARCHAR, discount VARCHAR, quantity INTEGER)";

    public static void main(String[] args) throws Exception {
        String source = Lines.enveloped(args[0])
                ? "(SELECT unnest(payload) FROM read_json(%s, format='newline_delimited', columns={payload: 'STRUCT(before %s,"
                                .formatted(quote(args[0]), ROW)
                        + " after " + ROW
                        + ", source JSON, \"transaction\" JSON, op VARCHAR, ts_ms BIGINT, ts_us BIGINT, ts_ns BIGINT)'}))"
                : ("read_json(%s, format='newline_delimited', columns={before: '%s', after: '%s', source: 'JSON',"
                                + " 'transaction': 'JSON', op: 'VARCHAR', ts_ms: 'BIGINT', ts_us: 'BIGINT', ts_ns: 'BIGINT'})")
                        .formatted(quote(args[0]), ROW, ROW);
        try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = db.createStatement()) {
            sql.execute("SET autoinstall_known_extensions = false");
            sql.execute("SET threads = " + Integer.getInteger("threads", 2));
            sql.execute("SET TimeZone = 'Europe/Rome'");
            sql.execute("CREATE MACRO unscaled(b) AS ('0x' || hex(from_base64(b)))::BIGINT");
            // Shortest two's complement form: pad the hex digits to whole bytes, with room for the sign bit.
            sql.execute("CREATE MACRO connect_decimal(n) AS"
                    + " to_base64(unhex(lpad(hex(n), (2 * (length(bin(n)) // 8 + 1))::INTEGER, '0')))");
            sql.execute("CREATE MACRO iso(t) AS strftime(t, '%Y-%m-%dT%H:%M:%S.%f%z') || ':00'");
            sql.execute("""
                    CREATE MACRO image(r) AS CASE WHEN r IS NOT NULL THEN {
                      id: r.id, customer_id: r.customer_id, name: r.customer_name,
                      email: left(r.email, 1) || '***' || substr(r.email, strpos(r.email, '@')),
                      status: r.status, order_date: r.order_date, order_time: r.order_time,
                      amount: r.amount, discount: r.discount, qty: r.quantity,
                      ordered_at: iso(make_timestamp(r.order_date * 86400000000 + coalesce(r.order_time, 0))::TIMESTAMPTZ),
                      net_amount: connect_decimal(unscaled(r.amount) - unscaled(r.discount))} END""");
            sql.execute("COPY (SELECT * REPLACE (image(e.before) AS before, image(e.after) AS after) FROM " + source
                    + " e WHERE coalesce(e.after.status, e.before.status) <> 'TEST') TO " + quote(args[1])
                    + " (FORMAT json)");
        }
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
