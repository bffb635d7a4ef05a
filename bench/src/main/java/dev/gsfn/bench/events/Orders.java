package dev.gsfn.bench.events;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;

/** A consistent history of orders: 60% inserts, 30% updates and 10% deletes, with one row in twenty a test order. */
public final class Orders {
    private static final List<String> FIRST =
            List.of("Anna", "Marco", "Giulia", "John", "Mary", "Luca", "Sofia", "Peter", "Omar", "José");
    private static final List<String> LAST =
            List.of("Rossi", "Bianchi", "Smith", "Jones", "Ferrari", "Taylor", "Khan", "O'Brien", "Conti", "Müller");
    private static final List<String> ODD =
            List.of("山田 太郎", "Иван Петров", "Robert \\\"Bob\\\" King", "ACME\\\\Sales", "Two\\nLines", "Sam 😀");
    private static final String NOTES =
            "please deliver before noon leave at the front desk gift wrap fragile call on arrival invoice to head office "
                    .repeat(4);
    private static final int MOST_LIVE = 100_000;

    private final Random random = new Random(1);
    private final List<Order> live = new ArrayList<>();
    private long changes;

    private Orders() {}

    public static Supplier<String> as(Function<OrderChange, String> spelling) {
        Orders orders = new Orders();
        return () -> spelling.apply(orders.next()) + "\n";
    }

    private OrderChange next() {
        long number = changes++;
        double roll = random.nextDouble();
        if (roll < 0.6 || live.isEmpty()) {
            Order order = fresh(number + 1);
            if (live.size() < MOST_LIVE) {
                live.add(order);
            } else {
                live.set(random.nextInt(MOST_LIVE), order);
            }
            return new OrderChange(number, null, order);
        }
        Collections.swap(live, random.nextInt(live.size()), live.size() - 1);
        Order before = live.remove(live.size() - 1);
        Order after = roll < 0.9 ? changed(before) : null;
        if (after != null) {
            live.add(after);
        }
        return new OrderChange(number, before, after);
    }

    private Order fresh(long id) {
        String name = random.nextInt(33) == 0 ? pick(ODD) : pick(FIRST) + " " + pick(LAST);
        String email = rarely()
                ? null
                : pick(FIRST.subList(0, 9)) + "." + random.nextInt(100_000) + "@"
                        + pick(List.of("example.com", "mail.example.net"));
        Long micros = rarely() ? null : random.nextLong(86_400_000_000L);
        return changed(new Order(
                id,
                1 + random.nextInt(1_000_000),
                name,
                email,
                rarely() ? "TEST" : "NEW",
                19_358 + random.nextInt(1096),
                micros,
                0,
                0,
                0,
                "",
                false));
    }

    private Order changed(Order old) {
        int amount = 100 + random.nextInt(500_000);
        int from = random.nextInt(100);
        return new Order(
                old.id(),
                old.customer(),
                old.name(),
                old.email(),
                old.status().equals("TEST") ? "TEST" : pick(List.of("NEW", "PAID", "SHIPPED")),
                old.day(),
                old.micros(),
                amount,
                random.nextBoolean() ? 0 : random.nextInt(amount * 3 / 10),
                1 + random.nextInt(20),
                NOTES.substring(from, from + random.nextInt(201)),
                random.nextInt(10) == 0);
    }

    private boolean rarely() {
        return random.nextInt(20) == 0;
    }

    private String pick(List<String> items) {
        return items.get(random.nextInt(items.size()));
    }
}
