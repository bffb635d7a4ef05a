package dev.gsfn.bench;

import static java.util.Objects.requireNonNull;

import dev.gsfn.bench.events.AvroOrders;
import dev.gsfn.bench.events.Debezium;
import dev.gsfn.bench.events.EventFiles;
import dev.gsfn.bench.events.Orders;
import dev.gsfn.bench.peers.AvroBatches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The race's job on Avro, from a container file and from a topic, beside Kafka Connect's path. */
record AvroRace(Bench bench) implements Part {
    private static final int EVENTS = 1_000_000;
    private static final int CHECKED_EVENTS = 20_000;
    private static final int ROUNDS = 5;
    private static final String GSFN = "gsfn";
    private static final String JARS = "(apicurio|avro|commons|connect|jackson|kafka|slf4j|snappy|zstd)-.*";

    /** JSON with schemas is over 4 GB here, so keeping it would time the disk. */
    private static final String DISCARDED = "/dev/null";

    @Override
    public Figures measure() throws IOException, InterruptedException {
        Path project = bench.project("orders", Map.of());
        AvroOrders orders = new AvroOrders();
        Files.writeString(schemaFile(), orders.schema().toString());
        Path file = bench.work().resolve("in.avro");
        String output = bench.output().toString();

        Path twin = bench.work().resolve("in");
        EventFiles.write(twin, Orders.as(Debezium.WITH_SCHEMA), CHECKED_EVENTS);
        orders.write(CHECKED_EVENTS, file, value -> {});
        for (List<String> command : List.of(
                bench.gsfn(project, "run", file.toString(), "-o", output), connect(file.toString(), output, "json"))) {
            bench.time(command);
            OrdersCheck.require(command.toString(), twin, bench.output());
        }

        Figures figures = new Figures("1M events", "Time", "gsfn is", "Resident, MiB", "At 10x the size");
        try (KafkaServers servers = new KafkaServers(bench, orders.schema().toString())) {
            try (KafkaProducer<byte[], byte[]> producer = servers.newProducer()) {
                orders.write(EVENTS, file, value -> send(producer, value));
            }
            race(figures, "File", times -> run(project, times, file.toString()), file.toString(), Map.of());
            String topic = "kafka://" + servers.address() + "/" + AvroBatches.TOPIC;
            race(
                    figures,
                    "Topic",
                    times -> run(project, times, topic, "--schema-registry", servers.registryUrl()),
                    servers.address(),
                    Map.of("a consumer that only counts", peer("AvroBatches", servers.address())));
        }
        return figures;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the producer waits for every record.
    private static void send(KafkaProducer<byte[], byte[]> producer, byte[] value) {
        producer.send(new ProducerRecord<>(AvroBatches.TOPIC, KafkaServers.framed(value)));
    }

    /** The command that reads an input this many times over. */
    private List<String> run(Path project, int times, String input, String... options) {
        List<String> command = bench.gsfn(project, "run", "-o", DISCARDED);
        command.addAll(List.of(options));
        command.addAll(Collections.nCopies(times, input));
        return command;
    }

    private void race(
            Figures figures,
            String from,
            IntFunction<List<String>> gsfn,
            String input,
            Map<String, List<String>> others)
            throws IOException, InterruptedException {
        Map<String, List<String>> runners = new LinkedHashMap<>();
        runners.put(GSFN, gsfn.apply(1));
        runners.put("Kafka Connect, writing the same JSON", connect(input, DISCARDED, "json"));
        runners.put("Kafka Connect, writing Avro", connect(input, DISCARDED, "avro"));
        runners.putAll(others);
        Map<String, List<Timing>> timings = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (Map.Entry<String, List<String>> runner : runners.entrySet()) {
                timings.computeIfAbsent(runner.getKey(), first -> new ArrayList<>())
                        .add(bench.time(runner.getValue()));
            }
        }
        double own = Timing.median(requireNonNull(timings.get(GSFN))).seconds();
        String tenfold = String.valueOf(bench.time(gsfn.apply(10)).residentMebibytes());
        timings.forEach((runner, all) -> {
            Timing timing = Timing.median(all);
            figures.row(
                    from + ": " + runner,
                    Figures.seconds(timing.seconds()),
                    runner.equals(GSFN) ? "" : Figures.of("%.2fx as fast", timing.seconds() / own),
                    String.valueOf(timing.residentMebibytes()),
                    runner.equals(GSFN) ? tenfold : "");
        });
    }

    private List<String> connect(String input, String output, String written) throws IOException {
        return peer("AvroPeer", input, output, written, schemaFile().toString());
    }

    private List<String> peer(String mainClass, String... arguments) throws IOException {
        return Runner.peer(bench, JARS, mainClass, arguments);
    }

    private Path schemaFile() {
        return bench.work().resolve("orders.avsc");
    }
}
