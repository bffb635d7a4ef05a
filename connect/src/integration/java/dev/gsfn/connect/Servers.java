package dev.gsfn.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** The processes that a test starts, all on loopback. They end with the test, or with its JVM. */
final class Servers implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(4);
    private static final Path LOGS = Path.of("target", "integration-logs");

    private final List<Process> started = new CopyOnWriteArrayList<>();
    private final Map<Process, Path> meantToRun = new HashMap<>();
    private final Set<Integer> ports = new HashSet<>();
    private final Thread onExit = new Thread(this::stopAll);

    Servers() throws IOException {
        Files.createDirectories(LOGS);
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
            return ports.add(socket.getLocalPort()) ? socket.getLocalPort() : freePort();
        }
    }

    Process start(String name, Path folder, List<String> command) throws IOException {
        Path log = LOGS.resolve(name + ".log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        started.add(process);
        meantToRun.put(process, log);
        return process;
    }

    static String logOf(String name) throws IOException {
        return Files.readString(LOGS.resolve(name + ".log"));
    }

    /** Runs a command to its end. */
    void run(String name, Path folder, List<String> command) throws IOException, InterruptedException {
        Process process = start(name, folder, command);
        Path log = meantToRun.remove(process);
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0)
                .as(Files.readString(log))
                .isTrue();
    }

    /** As {@code kill -9} does. */
    void kill(Process process) throws InterruptedException {
        meantToRun.remove(process);
        process.destroyForcibly().waitFor();
    }

    /** Asks until the condition holds. An exception counts as no, since a server refuses much while it starts. */
    void await(String what, Callable<Boolean> condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Exception last = null;
        while (System.nanoTime() - deadline < 0) {
            meantToRun.forEach((process, log) -> assertThat(process.isAlive())
                    .as("a server ended; see " + log)
                    .isTrue());
            try {
                if (condition.call()) {
                    return;
                }
            } catch (Exception notYet) {
                last = notYet;
            }
            Thread.sleep(200);
        }
        throw new AssertionError("Gave up waiting until " + what + "; see " + LOGS, last);
    }

    private void stopAll() {
        for (Process process : started) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        stopAll();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }
}
