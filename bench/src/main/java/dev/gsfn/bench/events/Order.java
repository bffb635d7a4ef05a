package dev.gsfn.bench.events;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A row of the orders table. Its name is ready to stand in JSON, and its money is in cents. */
record Order(
        long id,
        int customer,
        String name,
        @Nullable String email,
        String status,
        int day,
        @Nullable Long micros,
        int amount,
        int discount,
        int quantity,
        String notes,
        boolean flag) {
    static final List<String> NAMES = List.of(
            "id",
            "customer_id",
            "customer_name",
            "email",
            "status",
            "order_date",
            "order_time",
            "amount",
            "discount",
            "quantity",
            "notes",
            "internal_flag");
    static final List<String> TYPES = List.of(
            "bigint",
            "bigint",
            "text",
            "text",
            "text",
            "date",
            "time(6)",
            "numeric(12,2)",
            "numeric(12,2)",
            "integer",
            "text",
            "boolean");

    /** The values as JSON, in Debezium's default encodings. */
    List<String> encoded() {
        return values(String.valueOf(day), String.valueOf(micros), base64(amount), base64(discount));
    }

    /** The values as JSON, with dates and times as text and decimals as numbers. */
    List<String> readable() {
        String time =
                micros == null ? null : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(micros * 1000));
        return values(
                quoted(LocalDate.ofEpochDay(day).toString()),
                quoted(time),
                BigDecimal.valueOf(amount, 2).toString(),
                BigDecimal.valueOf(discount, 2).toString());
    }

    private List<String> values(String date, String time, String gross, String off) {
        return List.of(
                String.valueOf(id),
                String.valueOf(customer),
                quoted(name),
                quoted(email),
                quoted(status),
                date,
                time,
                gross,
                off,
                String.valueOf(quantity),
                quoted(notes),
                String.valueOf(flag));
    }

    static String object(List<String> values) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (int column = 0; column < values.size(); column++) {
            json.add('"' + NAMES.get(column) + "\":" + values.get(column));
        }
        return json.toString();
    }

    static String quoted(@Nullable String text) {
        return text == null ? "null" : '"' + text + '"';
    }

    private static String base64(int cents) {
        return quoted(
                Base64.getEncoder().encodeToString(BigInteger.valueOf(cents).toByteArray()));
    }
}
