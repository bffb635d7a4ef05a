package dev.gsfn.kafka;

import static dev.gsfn.kafka.TestCluster.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.KafkaBroker;
import dev.gsfn.connect.Gsfn;
import io.apicurio.registry.utils.converter.AvroConverter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.storage.Converter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicsIT {
    private static final String MEMBERS = "hire.hire.members";

    private static TestCluster cluster;
    private TestProject project;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        cluster = new TestCluster(folder);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        project = TestProject.in(folder)
                .write("entities/users.yaml", "bindings: {email: mask_email(email)}\n")
                .write("entities/members.yaml", "bindings: {email: mask_email(email)}\n");
    }

    @Test
    void recordsComeInTheOrderOfTheirTimesHoweverTheyAreFetched() throws Exception {
        cluster.create("order.a", 3);
        cluster.create("order.b", 2);
        for (int id = 0; id < 3000; id++) {
            cluster.producer.send(insert(id % 5 < 3 ? "order.a" : "order.b", id % 5 % 3, id));
        }
        cluster.producer.flush();
        project.write(
                "small.properties",
                "max.partition.fetch.bytes=100\nmax.poll.records=7\ngroup.id=shared\nenable.auto.commit=true");

        String all = project.run("run", cluster.url("order.*")).succeeded().out();
        assertThat(ids(all)).isEqualTo(IntStream.range(0, 3000).boxed().toList());
        assertThat(project.run(
                                "run",
                                cluster.url("order.b,order.a"),
                                "--threads",
                                "1",
                                "--kafka-config",
                                "small.properties")
                        .out())
                .isEqualTo(all);
        assertThat(ids(project.run("convert", cluster.url("order.*"), "--limit", "2")
                        .out()))
                .containsExactly(0, 1, 3, 4);
        assertThat(cluster.admin.listGroups().all().get()).isEmpty();
    }

    @Test
    void readingAheadKeepsTheOrderOfRecordsAndOfAFailure() throws Exception {
        int count = 60_000;
        String url = cluster.create("long", 3);
        for (int id = 0; id < count; id++) {
            cluster.producer.send(insert("long", id % 3, id));
        }
        byte[] needsRegistry = {0, 0, 0, 0, 1, 2};
        cluster.producer.send(new ProducerRecord<>("long", 0, (long) count, null, needsRegistry));
        cluster.send(insert("long", 1, count + 1));
        cluster.producer.flush();

        var run = project.run("run", url, "--threads", "4").refused();

        assertThat(run.err()).contains("partition 0, offset " + count / 3, "--schema-registry");
        assertThat(ids(run.out())).isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    @Test
    void onlyCommittedRecordsAreRead() throws Exception {
        String url = cluster.create("transactions", 1);
        try (KafkaProducer<byte[], byte[]> producer = cluster.newProducer(Map.of("transactional.id", "t"))) {
            producer.initTransactions();
            for (int id = 1; id <= 5; id++) {
                producer.beginTransaction();
                producer.send(insert("transactions", 0, id)).get();
                if (id % 2 == 0) {
                    producer.abortTransaction();
                } else if (id < 5) {
                    producer.commitTransaction();
                }
            }

            assertThat(ids(project.run("convert", url).succeeded().out())).containsExactly(1, 3);
        }
    }

    @Test
    void aLoginIsUsedAndNeverShown() throws Exception {
        cluster.create("login", 1);
        cluster.send(insert("login", 0, 1));
        String url = "kafka://" + cluster.broker.saslAddress() + "/login";
        String settings = "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config="
                + "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"ann\" password=%s;\n";
        project.write("right", settings.formatted('"' + KafkaBroker.PASSWORD + '"'))
                .write("wrong", settings.formatted("\"CANARY\""))
                .write("malformed", settings.formatted("two CANARY"))
                .write("none", "default.api.timeout.ms=1000");

        assertThat(ids(project.run("convert", url, "--kafka-config", "right")
                        .succeeded()
                        .out()))
                .containsExactly(1);
        assertThat(refusal(url, "--kafka-config", "wrong"))
                .contains("refused the login")
                .doesNotContain("CANARY");
        assertThat(refusal(url, "--kafka-config", "malformed")).contains("JAAS").doesNotContain("CANARY");
        assertThat(refusal(url, "--kafka-config", "none")).contains("security.protocol");
        assertThat(refusal(url.replace("//", "//ann:CANARY@")))
                .contains("--kafka-config")
                .doesNotContain("CANARY");
    }

    @Test
    void whatCannotBeReachedOrFoundIsNamed() throws Exception {
        String url = cluster.create("framed", 1);
        cluster.send(new ProducerRecord<>("framed", new byte[] {0, 0, 1, 0, 0, 2}));
        project.write("quick", "default.api.timeout.ms=1000");
        String nowhere = "127.0.0.1:" + cluster.servers.freePort();

        assertThat(refusal("kafka://" + nowhere + "/t", "--kafka-config", "quick"))
                .contains("no broker answered");
        assertThat(refusal(cluster.url("framd"))).contains("no such topic", "framed");
        assertThat(refusal(url)).contains("partition 0, offset 0", "--schema-registry");
        assertThat(refusal(url, "--schema-registry", "http://" + nowhere)).contains("Cannot reach the schema registry");
        assertThat(refusal(url, "--schema-registry", cluster.confluentApi())).contains("no schema with the id 65536");
    }

    @Test
    void aRecordInAnotherEncodingFailsAloneAndIsKeptWhole() throws Exception {
        String url = cluster.create("mixed", 1);
        ProducerRecord<byte[], byte[]> pretty =
                new ProducerRecord<>("mixed", bytes("k"), bytes(event("c", 1).replace(",", ",\n ")));
        pretty.headers().add("trace", new byte[] {0, -1}).add("note", bytes("é"));
        cluster.send(pretty);
        cluster.send(new ProducerRecord<>("mixed", new byte[] {8, -106, 1}));
        cluster.send(insert("mixed", 0, 2));

        assertThat(refusal(url)).contains("partition 0, offset 1", "Protobuf");
        project.write("entities/users.yaml", "");
        String out = project.run("run", url, "--on-error", "continue", "--dead-letter", "letters")
                .exited(3)
                .out();
        assertThat(ids(out)).containsExactly(1, 2);
        assertThat(out)
                .contains(
                        "{\"key\":\"trace\",\"value\":\"AP8=\",\"encoding\":\"base64\"},{\"key\":\"note\",\"value\":\"é\"}");
        assertThat(project.read("letters")).contains("offset 1", "CJYB");
    }

    @Test
    void brokenJsonTakesNoOtherRecordWithIt() throws Exception {
        String url = cluster.create("broken", 1);
        List<String> broken =
                List.of("{\"after\":{\"a\":[", "{\"a\":\"b", "{\"a\":{\"b\":", event("c", 9) + " x", "{}\t{");
        for (int index = 0; index < broken.size(); index++) {
            cluster.send(insert("broken", 0, index));
            cluster.send(new ProducerRecord<>("broken", bytes(broken.get(index))));
        }
        cluster.send(insert("broken", 0, 5));

        String out = project.run("run", url, "--on-error", "continue", "--dead-letter", "letters")
                .exited(3)
                .out();
        assertThat(ids(out)).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(project.read("letters").lines().filter(letter -> !letter.contains("follows")))
                .hasSize(broken.size())
                .allMatch(letter -> letter.matches(".*partition 0, offset [13579]\".*"));
    }

    @Test
    void aTruncateAmongSeveralPartitionsNeedsAWordFromItsEntity() throws Exception {
        String several = cluster.create("truncated.several", 2);
        String one = cluster.create("truncated.one", 1);
        for (String topic : List.of("truncated.several", "truncated.one")) {
            cluster.send(new ProducerRecord<>(topic, bytes("{\"op\":\"t\",\"source\":{\"table\":\"users\"}}")));
        }

        assertThat(project.run("run", several).refused().err())
                .contains("2 partitions", "`truncates: pass` in entities/users.yaml");
        assertThat(project.run("run", one).succeeded().out()).hasLineCount(1);
        assertThat(project.run("convert", several).succeeded().out()).hasLineCount(1);
        project.write("entities/users.yaml", "truncates: pass");
        assertThat(project.run("run", several).succeeded().out()).hasLineCount(1);
    }

    @Test
    void aFollowerThatIsKilledGoesOnExactlyUntilRetentionPassesIt() throws Exception {
        String url = cluster.create("followed", 1);
        cluster.send(insert("followed", 0, 1));
        cluster.send(new ProducerRecord<>("followed", 0, 2L, bytes("{\"id\":1}"), bytes(event("d", 1))));
        Process first = follow(url, 2);
        cluster.servers.await(
                "the position is stored",
                () -> project.read(".out.jsonl.position").matches("(?s).*followed/0\\W+2.*"));
        first.destroyForcibly().waitFor();

        cluster.send(new ProducerRecord<>("followed", 0, 3L, bytes("{\"id\":1}"), bytes("null")));
        Process second = follow(url, 3);
        cluster.admin
                .createPartitions(Map.of("followed", NewPartitions.increaseTo(2)))
                .all()
                .get();
        try (KafkaProducer<byte[], byte[]> producer = cluster.newProducer(Map.of())) {
            producer.send(insert("followed", 1, 4)).get();
        }
        awaitLines(4);
        second.destroy();
        second.waitFor();
        assertThat(project.read("out.jsonl")).isEqualTo(project.run("run", url).out());

        cluster.send(insert("followed", 0, 5));
        deleteBefore("followed", 4);
        assertThat(project.run("run", url, "--follow", "-o", "out.jsonl")
                        .refused()
                        .err())
                .contains("no longer has offset 3", "retention");
        cluster.admin.deleteTopics(List.of("followed")).all().get();
        cluster.servers.await(
                "the topic is made again", () -> !cluster.create("followed", 1).isEmpty());
        assertThat(project.run("run", url, "--follow", "-o", "out.jsonl")
                        .refused()
                        .err())
                .contains("another of the same name");
    }

    @Test
    void aRepairNeedsAWholeTopicAndMovesThePosition() throws Exception {
        String url = cluster.create("repaired", 1);
        cluster.send(insert("repaired", 0, 1));
        cluster.send(insert("repaired", 0, 2));
        project.run("verify", url, "--into", "copy.duckdb", "--repair").succeeded();
        assertThat(project.run("run", url, "--into", "copy.duckdb").succeeded().err())
                .contains("Replayed 0 events");

        assertThat(project.run("verify", url, "--into", "copy.duckdb", "--repair", "--limit", "1")
                        .refused()
                        .err())
                .contains("--limit");
        deleteBefore("repaired", 1);
        assertThat(project.run("verify", url, "--into", "copy.duckdb", "--repair")
                        .refused()
                        .err())
                .contains("oldest records");
        assertThat(project.run("verify", url, "--into", "copy.duckdb", "--json")
                        .refused()
                        .out())
                .contains("\"extra\":1");
    }

    /** The recording has an ALTER, so its schema changes in mid-topic. */
    @Test
    void avroFromARealConverterGivesWhatItsJsonDoesInGsfnAndInKafkaConnect() throws Exception {
        String raw = cluster.create(MEMBERS, 1);
        String masked = cluster.create("masked", 1);
        project.run("bundle", "-o", "rules.gsfn").succeeded();
        String recorded = recording();
        try (Gsfn<SinkRecord> transformation = new Gsfn<>();
                JsonConverter json = new JsonConverter();
                AvroConverter<Object> keys = avro(true);
                AvroConverter<Object> values = avro(false)) {
            transformation.configure(Map.of("bundle", project.path("rules.gsfn").toString()));
            json.configure(Map.of("replace.null.with.default", false), false);
            for (String line : recorded.lines().toList()) {
                byte[] key = write(keys, MEMBERS, json.toConnectData(MEMBERS, bytes(line.split("\t", -1)[0])));
                byte[] value = write(values, MEMBERS, json.toConnectData(MEMBERS, bytes(line.split("\t", -1)[1])));
                cluster.send(new ProducerRecord<>(MEMBERS, key, value));
                SchemaAndValue readKey = keys.toConnectData(MEMBERS, key);
                SchemaAndValue read = value == null ? SchemaAndValue.NULL : values.toConnectData(MEMBERS, value);
                SinkRecord out = transformation.apply(
                        new SinkRecord(MEMBERS, 0, readKey.schema(), readKey.value(), read.schema(), read.value(), 0));
                cluster.send(new ProducerRecord<>(
                        "masked",
                        write(keys, "masked", new SchemaAndValue(out.keySchema(), out.key())),
                        write(values, "masked", new SchemaAndValue(out.valueSchema(), out.value()))));
            }
        }
        String registry = "--schema-registry=" + cluster.confluentApi();
        String expected = project.write("twin.tsv", recorded)
                .run("run", "twin.tsv", "--to", "plain")
                .succeeded()
                .out();

        assertThat(expected).contains("***@");
        assertThat(project.run("run", raw, registry, "--to", "plain")
                        .succeeded()
                        .out())
                .isEqualTo(expected);
        assertThat(project.run("convert", masked, registry, "--to", "plain")
                        .succeeded()
                        .out())
                .isEqualTo(expected);
        project.run("convert", raw, registry, "-o", "recorded.jsonl").succeeded();
        assertThat(project.run("run", "recorded.jsonl", "--to", "plain").out()).isEqualTo(expected);
        Files.delete(project.path("entities/members.yaml"));
        project.run("discover", raw, registry).succeeded();
        assertThat(project.read("entities/members.yaml")).contains("email");
    }

    private static AvroConverter<Object> avro(boolean isKey) {
        AvroConverter<Object> converter = new AvroConverter<>();
        converter.configure(
                Map.of(
                        "apicurio.registry.url", cluster.apicurioApi(),
                        "apicurio.registry.auto-register", true,
                        "apicurio.registry.as-confluent", true,
                        "apicurio.registry.headers.enabled", false,
                        "apicurio.registry.use-id", "contentId"),
                isKey);
        return converter;
    }

    private static byte[] write(Converter converter, String topic, SchemaAndValue data) {
        return data.value() == null ? null : converter.fromConnectData(topic, data.schema(), data.value());
    }

    private static String recording() throws IOException {
        try (InputStream lines = new GZIPInputStream(TopicsIT.class.getResourceAsStream("members.tsv.gz"))) {
            // JsonConverter escapes the halves of an emoji, which Avro holds as UTF-8.
            return Pattern.compile("\\\\u(D[89A-F]..)")
                    .matcher(new String(lines.readAllBytes(), UTF_8))
                    .replaceAll(half -> String.valueOf((char) Integer.parseInt(half.group(1), 16)));
        }
    }

    private Process follow(String url, int lines) throws Exception {
        ProcessBuilder command = project.process("run", url, "--follow", "-o", "out.jsonl");
        Process process = cluster.servers.startToEnd("follower", command);
        awaitLines(lines);
        return process;
    }

    private void awaitLines(int lines) throws InterruptedException {
        cluster.servers.await(
                "the output has " + lines + " lines",
                () -> project.read("out.jsonl").lines().count() == lines);
    }

    private String refusal(String... arguments) {
        return project.run(Stream.concat(Stream.of("convert"), Stream.of(arguments))
                        .toArray(String[]::new))
                .refused()
                .err();
    }

    /** An insert whose time is its id. */
    private static ProducerRecord<byte[], byte[]> insert(String topic, int partition, int id) {
        return new ProducerRecord<>(topic, partition, (long) id, bytes("{\"id\":" + id + "}"), bytes(event("c", id)));
    }

    private static String event(String op, int id) {
        return "{\"" + (op.equals("d") ? "before" : "after") + "\":{\"id\":" + id
                + ",\"email\":\"ann@example.com\"},\"source\":{\"table\":\"users\"},\"op\":\"" + op + "\"}";
    }

    private static List<Integer> ids(String output) {
        return Pattern.compile("\"after\":\\{\"id\":(\\d+)")
                .matcher(output)
                .results()
                .map(id -> Integer.valueOf(id.group(1)))
                .toList();
    }

    private static void deleteBefore(String topic, long offset) throws ExecutionException, InterruptedException {
        cluster.admin
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }
}
