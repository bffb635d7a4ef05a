package dev.gsfn.bench;

import dev.gsfn.bench.events.Debezium;
import dev.gsfn.bench.events.EventFiles;
import dev.gsfn.bench.events.Orders;
import dev.gsfn.bench.peers.ConnectRounds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times gsfn's Kafka Connect transformation and the one written for the job, record by record. */
record PerRecord(Bench bench) implements Part {
    private static final int EVENTS = 5000;

    @Override
    public Figures measure() throws IOException, InterruptedException {
        String bundle = bench.work().resolve("orders.gsfn").toString();
        bench.time(bench.gsfn(bench.project("orders", Map.of()), "bundle", "-o", bundle));
        String classPath =
                Runner.CONNECT.classPath(bench) + ":" + bench.checkout().resolve("connect/target/gsfn-connect.jar");
        Path input = bench.work().resolve("records");
        Figures figures = new Figures("Records", "gsfn", "Written for the job", "gsfn takes");
        for (Debezium spelling : List.of(Debezium.WITH_SCHEMA, Debezium.BARE)) {
            EventFiles.write(input, Orders.as(spelling), EVENTS);
            for (boolean converts : List.of(false, true)) {
                bench.time(List.of(
                        Bench.JAVA,
                        "-cp",
                        classPath,
                        ConnectRounds.class.getName(),
                        bundle,
                        input.toString(),
                        String.valueOf(converts),
                        bench.output().toString()));
                double[] nanos = Files.readAllLines(bench.output()).stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray();
                figures.row(
                        (spelling == Debezium.BARE ? "Schemaless" : "Structs")
                                + (converts ? ", with JsonConverter in and out" : ""),
                        Figures.of("%,.0f ns", nanos[0]),
                        Figures.of("%,.0f ns", nanos[1]),
                        Figures.of("%.2fx as long", nanos[0] / nanos[1]));
            }
        }
        return figures;
    }
}
