package dev.gsfn.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.KafkaBroker;
import dev.gsfn.Servers;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A real broker and a real schema registry, with clients for filling them. */
final class TestCluster implements AutoCloseable {
    final Servers servers = new Servers();
    final KafkaBroker broker;
    final Admin admin;
    final KafkaProducer<byte[], byte[]> producer;
    private final String registry = "http://127.0.0.1:" + servers.freePort();

    TestCluster(Path folder) throws IOException, InterruptedException {
        servers.start(
                "registry",
                folder,
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dquarkus.http.host=127.0.0.1",
                        "-Dquarkus.http.port=" + URI.create(registry).getPort(),
                        "-jar",
                        registryJar().toString()));
        broker = KafkaBroker.start(servers, folder, System.getProperty("java.class.path"));
        admin = Admin.create(Map.of("bootstrap.servers", broker.address(), "default.api.timeout.ms", 180_000));
        producer = newProducer(Map.of());
        servers.await(
                "the broker answers",
                () -> !admin.describeCluster().nodes().get().isEmpty());
        servers.await("the registry answers", () -> {
            try (InputStream subjects =
                    URI.create(confluentApi() + "/subjects").toURL().openStream()) {
                return subjects.read() == '[';
            }
        });
    }

    private static Path registryJar() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("target/registry").toAbsolutePath())) {
            return files.filter(file -> file.toString().endsWith("-runner.jar"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    String confluentApi() {
        return registry + "/apis/ccompat/v6";
    }

    String apicurioApi() {
        return registry + "/apis/registry/v2";
    }

    String url(String topics) {
        return "kafka://" + broker.address() + "/" + topics;
    }

    KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.putAll(Map.of("bootstrap.servers", broker.address(), "linger.ms", 0));
        // A new partition may refuse the first batch. If it then takes the second, the first is lost.
        settings.put("max.in.flight.requests.per.connection", 1);
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Makes a topic that keeps records of any age, and gives its URL. */
    String create(String topic, int partitions) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(Map.of("retention.ms", "-1"))))
                .all()
                .get();
        servers.await(
                topic + " is there",
                () -> admin.describeTopics(List.of(topic)).allTopicNames().get().containsKey(topic));
        return url(topic);
    }

    void send(ProducerRecord<byte[], byte[]> record) throws ExecutionException, InterruptedException {
        producer.send(record).get();
    }

    static byte[] bytes(String text) {
        return text == null || text.equals("null") ? null : text.getBytes(UTF_8);
    }

    @Override
    public void close() {
        producer.close();
        admin.close();
        servers.close();
    }
}
