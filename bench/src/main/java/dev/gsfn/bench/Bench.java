package dev.gsfn.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The folders that the benchmark works in, and the commands that it runs there. */
record Bench(Path checkout, Path work) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    Path output() {
        return work.resolve("out");
    }

    List<String> gsfn(Path project, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(work.resolve("installed/bin/gsfn").toString(), "-C", project.toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Times a command, having removed what the last one wrote. */
    Timing time(List<String> command) throws IOException, InterruptedException {
        delete(output());
        delete(work.resolve("dead-letters"));
        return Timing.of(command, work.resolve("log"));
    }

    Timing median(int rounds, List<String> command) throws IOException, InterruptedException {
        List<Timing> timings = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            timings.add(time(command));
        }
        return Timing.median(timings);
    }

    /** A fresh copy of a project in bench/projects with these files written over it, published and installed. */
    Path project(String name, Map<String, String> files) throws IOException, InterruptedException {
        Path project = work.resolve("project");
        delete(project);
        time(List.of(
                "cp", "-R", checkout.resolve("bench/projects").resolve(name).toString(), project.toString()));
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(project.resolve(file.getKey()).getParent());
            Files.writeString(project.resolve(file.getKey()), file.getValue());
        }
        time(gsfn(project, "publish", "--install"));
        return project;
    }

    static void delete(Path path) throws IOException {
        if (Files.exists(path)) {
            try (Stream<Path> files = Files.walk(path)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    String machine() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return Runtime.getRuntime().availableProcessors() + " cores (" + System.getProperty("os.arch") + "), "
                + Math.round(memory / (double) (1 << 30)) + " GiB, " + System.getProperty("os.name") + ", JDK "
                + System.getProperty("java.version") + ".\n";
    }
}
