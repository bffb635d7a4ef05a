package dev.gsfn.bench;

import dev.gsfn.bench.events.Debezium;
import dev.gsfn.bench.events.EventFiles;
import dev.gsfn.bench.events.Orders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times short commands against an empty JVM, and publication against a cold javac. */
record Commands(Bench bench) implements Part {
    private static final int ROUNDS = 11;
    private static final int ENTITIES = 1000;
    private static final int UDFS = 200;

    @Override
    public Figures measure() throws IOException, InterruptedException {
        Path source = Files.writeString(
                bench.work().resolve("Empty.java"), "class Empty { public static void main(String[] arguments) {} }");
        double javac = bench.median(ROUNDS, List.of(Bench.JAVA + "c", source.toString()))
                .seconds();
        double jvm = bench.median(
                        ROUNDS, List.of(Bench.JAVA, "-cp", bench.work().toString(), "Empty"))
                .seconds();
        Figures figures = new Figures("Command", "Time", "Against");
        figures.row("An empty JVM", Figures.of("%.3f s", jvm), "");
        figures.row("`javac` of one class", Figures.seconds(javac), "");
        Path input = bench.work().resolve("ten");
        EventFiles.write(input, Orders.as(Debezium.BARE), 10);
        Map<String, List<String>> commands = new LinkedHashMap<>();
        commands.put("`try`", List.of("try", "placed_at", "2026-09-05", "10:15:00", "Europe/Rome"));
        commands.put("`versions`", List.of("versions"));
        commands.put("`run`, 10 events", List.of("run", input.toString()));
        for (int entities : List.of(0, ENTITIES)) {
            Path project = bench.project("orders", copies(entities, "orders", "entities/orders.yaml"));
            for (Map.Entry<String, List<String>> command : commands.entrySet()) {
                double seconds = bench.median(
                                ROUNDS, bench.gsfn(project, command.getValue().toArray(String[]::new)))
                        .seconds();
                figures.row(
                        command.getKey() + (entities == 0 ? "" : ", 1,000 entities"),
                        Figures.seconds(seconds),
                        Figures.of("%.1fx an empty JVM", seconds / jvm));
            }
            publish(figures, entities == 0 ? "`publish`" : "`publish`, 1,000 entities", project, javac);
        }
        publish(figures, "`publish`, 200 UDFs", bench.project("udf-java", udfs()), javac);
        return figures;
    }

    /** Each round edits a function first, so that nothing is served from a cache. */
    private void publish(Figures figures, String title, Path project, double javac)
            throws IOException, InterruptedException {
        List<Timing> timings = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            Files.writeString(
                    Files.createDirectories(project.resolve("functions")).resolve("Edit.java"),
                    "class Edit { int round = " + round + "; }");
            timings.add(bench.time(bench.gsfn(project, "publish")));
        }
        double seconds = Timing.median(timings).seconds();
        figures.row(title, Figures.seconds(seconds), Figures.of("%.1fx `javac`", seconds / javac));
    }

    private Map<String, String> copies(int count, String project, String file) throws IOException {
        String text = Files.readString(
                bench.checkout().resolve("bench/projects").resolve(project).resolve(file));
        Map<String, String> copies = new HashMap<>();
        for (int copy = 0; copy < count; copy++) {
            copies.put(
                    file.replace(".", copy + "."),
                    text.replace("Orders.java", "Orders" + copy + ".java")
                            .replace("class Orders", "class Orders" + copy));
        }
        return copies;
    }

    private Map<String, String> udfs() throws IOException {
        Map<String, String> files = copies(UDFS - 1, "udf-java", "entities/orders.yaml");
        files.putAll(copies(UDFS - 1, "udf-java", "udfs/Orders.java"));
        return files;
    }
}
