package dev.gsfn.bench;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Does the race's job again, plainly, and compares every row image of an output with it by value. */
final class OrdersCheck {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final ZoneId ROME = ZoneId.of("Europe/Rome");
    private static final List<String> COPIED =
            List.of("id", "customer_id", "status", "order_date", "order_time", "amount", "discount");
    private static final int OUTPUT_COLUMNS = 12;

    private OrdersCheck() {}

    static void require(String runner, Path input, Path output) throws IOException {
        List<String> expected = images(input).stream()
                .filter(row -> !row.get("status").asText().equals("TEST"))
                .map(OrdersCheck::expected)
                .sorted()
                .toList();
        List<String> actual =
                images(output).stream().map(OrdersCheck::actual).sorted().toList();
        if (expected.isEmpty() || !expected.equals(actual)) {
            Set<String> wrong = new TreeSet<>(actual);
            wrong.removeAll(new HashSet<>(expected));
            throw new IllegalStateException(
                    runner + " wrote " + actual.size() + " images for " + expected.size() + ", of which " + wrong.size()
                            + " are wrong: " + wrong.stream().limit(2).toList());
        }
    }

    private static String expected(JsonNode row) {
        String email = row.get("email").textValue();
        LocalDateTime local = LocalDate.ofEpochDay(row.get("order_date").asLong())
                .atTime(LocalTime.ofNanoOfDay(row.get("order_time").asLong() * 1000));
        BigDecimal net = decimal(row.get("amount")).subtract(decimal(row.get("discount")));
        return summary(
                row,
                OUTPUT_COLUMNS,
                row.get("customer_name"),
                row.get("quantity"),
                email == null ? "null" : email.replaceFirst("(?<=.).*@", "***@"),
                local.atZone(ROME),
                net);
    }

    private static String actual(JsonNode row) {
        ZonedDateTime moment =
                OffsetDateTime.parse(row.get("ordered_at").asText()).atZoneSameInstant(ROME);
        return summary(
                row,
                row.size(),
                row.get("name"),
                row.get("qty"),
                row.path("email").asText("null"),
                moment,
                decimal(row.get("net_amount")));
    }

    /** Peers differ on which of the repeated autumn hours is meant, so moments are compared as Rome's clocks show them. */
    private static String summary(
            JsonNode row,
            int columns,
            JsonNode name,
            JsonNode quantity,
            String email,
            ZonedDateTime moment,
            BigDecimal net) {
        return List.of(
                        COPIED.stream()
                                .map(column -> row.path(column).asText("null"))
                                .toList(),
                        columns,
                        name,
                        quantity,
                        email,
                        moment.toLocalDateTime(),
                        net.setScale(2))
                .toString();
    }

    private static BigDecimal decimal(JsonNode value) {
        return value.isNumber()
                ? value.decimalValue()
                : new BigDecimal(new BigInteger(Base64.getDecoder().decode(value.asText())), 2);
    }

    /** Leaves out the key-only deletes that gsfn writes for rows which it cannot be sure that the filter kept out. */
    private static List<JsonNode> images(Path fileOrFolder) throws IOException {
        List<JsonNode> images = new ArrayList<>();
        try (Stream<Path> files = Files.walk(fileOrFolder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                for (String line : Files.readAllLines(file)) {
                    JsonNode event = JSON.readTree(line);
                    JsonNode payload = event.has("payload") ? event.get("payload") : event;
                    Stream.of("before", "after")
                            .map(payload::path)
                            .filter(image -> image.has("status"))
                            .forEach(images::add);
                }
            }
        }
        return images;
    }
}
