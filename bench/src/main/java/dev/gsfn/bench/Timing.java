package dev.gsfn.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One whole process: its wall time, and the most memory that it had resident. */
record Timing(double seconds, long residentMebibytes) {
    private static final int FINISHED_WITH_FAILED_EVENTS = 3;
    private static final long POLL_MILLIS = 100;

    /** Runs a command, which must get to its end. What it says goes to the log. */
    static Timing of(List<String> command, Path log) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long resident = 0;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            resident = Math.max(resident, peakOf(process));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0 && process.exitValue() != FINISHED_WITH_FAILED_EVENTS) {
            throw new IllegalStateException(
                    command + " exited with " + process.exitValue() + ":\n" + Files.readString(log));
        }
        return new Timing(seconds, resident);
    }

    static Timing median(List<Timing> timings) {
        return timings.stream()
                .sorted(Comparator.comparingDouble(Timing::seconds))
                .toList()
                .get(timings.size() / 2);
    }

    private static long peakOf(Process process) {
        try (Stream<String> status = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
            return status.filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
                    .sum();
        } catch (IOException | UncheckedIOException ended) {
            return 0;
        }
    }
}
