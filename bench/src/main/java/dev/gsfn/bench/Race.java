package dev.gsfn.bench;

import static java.util.Objects.requireNonNull;

import dev.gsfn.bench.events.Debezium;
import dev.gsfn.bench.events.EventFiles;
import dev.gsfn.bench.events.Orders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The same job in gsfn and in each peer, in turns, after checking what each writes. */
record Race(Bench bench) implements Part {
    private static final int ROUNDS = 5;
    private static final int CHECKED_EVENTS = 20_000;
    private static final List<Entry> ENTRIES =
            List.of(new Entry(Debezium.BARE, 1_000_000), new Entry(Debezium.WITH_SCHEMA, 300_000));

    private record Entry(Debezium spelling, int events) {}

    @Override
    public Figures measure() throws IOException, InterruptedException {
        bench.project("orders", Map.of());
        Map<Runner, Double> bare = race(ENTRIES.get(0));
        Map<Runner, Double> withSchema = race(ENTRIES.get(1));
        Figures figures = new Figures("", "1M events, no schema", "gsfn is", "300k events with schema", "gsfn is");
        for (Runner runner : Runner.values()) {
            figures.row(
                    runner.title(),
                    time(bare, runner),
                    ratio(bare, runner),
                    time(withSchema, runner),
                    ratio(withSchema, runner));
        }
        Files.writeString(
                bench.checkout().resolve("docs/speed.svg"),
                Chart.of(bare, ENTRIES.get(0).events()));
        return figures;
    }

    private Map<Runner, Double> race(Entry entry) throws IOException, InterruptedException {
        Path input = bench.work().resolve("in");
        EventFiles.write(input, Orders.as(entry.spelling()), CHECKED_EVENTS);
        for (Runner runner : Runner.values()) {
            bench.time(runner.command(bench, input));
            OrdersCheck.require(runner.title(), input, bench.output());
        }
        EventFiles.write(input, Orders.as(entry.spelling()), entry.events());
        Map<Runner, List<Timing>> timings = new EnumMap<>(Runner.class);
        for (int round = 0; round < ROUNDS; round++) {
            for (Runner runner : Runner.values()) {
                if (round == 0 || !runner.isSlow()) {
                    timings.computeIfAbsent(runner, first -> new ArrayList<>())
                            .add(bench.time(runner.command(bench, input)));
                }
            }
        }
        Map<Runner, Double> seconds = new EnumMap<>(Runner.class);
        timings.forEach((runner, all) -> seconds.put(runner, Timing.median(all).seconds()));
        return seconds;
    }

    private static String time(Map<Runner, Double> seconds, Runner runner) {
        return Figures.seconds(requireNonNull(seconds.get(runner)));
    }

    private static String ratio(Map<Runner, Double> seconds, Runner runner) {
        return runner == Runner.GSFN
                ? ""
                : Figures.of(
                        "%.1fx as fast",
                        requireNonNull(seconds.get(runner)) / requireNonNull(seconds.get(Runner.GSFN)));
    }
}
