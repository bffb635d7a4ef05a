package dev.gsfn.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A broker whose topics have three partitions, and a stand-in for a registry that has one schema. Both are on loopback. */
final class KafkaServers implements AutoCloseable {
    private final String address = freeAddress();
    private final Path data;
    private final HttpServer registry;
    private final Process broker;

    KafkaServers(Bench bench, String schema) throws IOException, InterruptedException {
        data = bench.work().resolve("broker");
        Bench.delete(data);
        String settings = Files.writeString(
                        bench.work().resolve("broker.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%2$s
                log.dirs=%3$s
                num.partitions=3
                """.formatted(address, freeAddress(), data))
                .toString();
        String jars = bench.checkout().resolve("bench/target/broker") + "/*";
        bench.time(List.of(
                Bench.JAVA,
                "-cp",
                jars,
                "kafka.tools.StorageTool",
                "format",
                "--cluster-id=AAAAAAAAAAAAAAAAAAAAAg",
                "--config=" + settings));

        byte[] answer = new ObjectMapper().writeValueAsBytes(Map.of("schema", schema));
        registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        registry.createContext("/schemas/ids/1", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            }
        });
        registry.start();
        broker = new ProcessBuilder(Bench.JAVA, "-Xmx1g", "-cp", jars, "kafka.Kafka", settings)
                .redirectErrorStream(true)
                .redirectOutput(bench.work().resolve("broker.log").toFile())
                .start();
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    String address() {
        return address;
    }

    String registryUrl() {
        return "http://127.0.0.1:" + registry.getAddress().getPort();
    }

    KafkaProducer<byte[], byte[]> newProducer() {
        // With several batches in flight, a partition that is still being created can lose the first.
        return new KafkaProducer<>(
                Map.of("bootstrap.servers", address, "max.in.flight.requests.per.connection", 1),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    /** The value in Confluent's framing, under the one schema's id. */
    static byte[] framed(byte[] avro) {
        return ByteBuffer.allocate(1 + Integer.BYTES + avro.length)
                .put((byte) 0)
                .putInt(1)
                .put(avro)
                .array();
    }

    @Override
    public void close() throws IOException {
        registry.stop(0);
        broker.destroyForcibly().onExit().join();
        Bench.delete(data);
    }
}
