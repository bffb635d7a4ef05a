package dev.gsfn.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gsfn.kafka.TestProject.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFileTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String USER = record("{'name':'id','type':'long'},{'name':'email','type':'string'}");

    private TestProject project;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        project = TestProject.in(folder).write("entities/users.yaml", "bindings: {email: mask_email(email)}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb-types", "mariadb-schema-changes", "postgresql-types"})
    void aRecordingBecomesWhatJsonConverterWroteForIt(String name) throws IOException {
        try (InputStream avro = AvroFileTest.class.getResourceAsStream(name + ".avro");
                InputStream twin = new GZIPInputStream(AvroFileTest.class.getResourceAsStream(name + ".jsonl.gz"))) {
            Files.copy(avro, project.path("in.avro"));

            assertThat(trees(project.run("convert", "in.avro").succeeded().out()))
                    .isNotEmpty()
                    .isEqualTo(trees(new String(twin.readAllBytes(), UTF_8)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
    void everyCodecGivesEveryRecordInOrder(String codec) throws IOException {
        Files.write(project.path("in.avro"), container(USER, codec, users(5000)));

        assertThat(run("--threads", "4").succeeded().out().lines())
                .containsExactlyElementsOf(IntStream.range(0, 5000)
                        .mapToObj(id ->
                                "{\"op\":\"update\",\"table\":\"users\",\"key\":null,\"before\":null,\"after\":{\"id\":"
                                        + id + ",\"email\":\"u***@example.com\"}}")
                        .toList());
    }

    @Test
    void aBlockThatMakesSeveralChunksLosesNoRecord() throws IOException {
        String schema = record("{'name':'id','type':{'type':'long','connect.doc':'" + "x".repeat(5000)
                + "'}},{'name':'email','type':'string'}");
        Files.write(project.path("in.avro"), container(schema, "null", users(2000)));

        assertThat(trees(run().succeeded().out()))
                .map(event -> event.at("/after/id").intValue())
                .isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }

    @Test
    void typesThatNoConverterNamedKeepTheirMeaning() throws IOException {
        String schema = record("""
                {'name':'price','type':{'type':'fixed','name':'F','size':2,'logicalType':'decimal','precision':4,'scale':2}},
                {'name':'day','type':{'type':'int','logicalType':'date'}},
                {'name':'at','type':{'type':'long','logicalType':'local-timestamp-micros'}},
                {'name':'size','type':{'type':'enum','name':'E','symbols':['S','M']}},
                {'name':'tags','type':{'type':'map','values':['null','string']}},
                {'name':'pairs','type':{'type':'array','items':{'type':'record','name':'io.confluent.connect.avro.MapEntry',
                    'fields':[{'name':'key','type':'int'},{'name':'value','type':'boolean'}]}}},
                {'name':'odd','type':'double'}""");
        String row =
                "{'price':'\\u0004\\u00e2','day':1,'at':1,'size':'M','tags':{'a\\n':null},'pairs':[{'key':1,'value':true}],'odd':'NaN'}";
        Files.write(project.path("in.avro"), container(schema, "null", List.of(row)));

        assertThat(project.run("convert", "in.avro", "--table", "t", "--to", "plain")
                        .succeeded()
                        .out())
                .contains(
                        "\"price\":12.50",
                        "\"day\":\"1970-01-02\"",
                        "\"at\":\"1970-01-01T00:00:00.000001\"",
                        "\"size\":\"M\"",
                        "\"tags\":{\"a\\n\":null}",
                        "\"pairs\":[[1,true]]",
                        "\"odd\":\"NaN\"");
    }

    @Test
    void aSchemaThatNoRowCanHaveIsRefusedByItsField() throws IOException {
        Files.write(
                project.path("in.avro"), container(record("{'name':'x','type':['int','string']}"), "null", List.of()));
        assertThat(run().refused().err()).contains("in.avro", "the field x is a union of several types");

        Files.write(
                project.path("in.avro"), container(record("{'name':'x','type':['null','User']}"), "null", List.of()));
        assertThat(run().refused().err()).contains("the record User holds itself");
    }

    @Test
    void aFileThatIsCutOffAnywhereInABlockIsRefused() throws IOException {
        byte[] whole = container(USER, "deflate", users(3));
        for (int length : List.of(4, 30, whole.length - 40, whole.length - 16, whole.length - 1)) {
            Files.write(project.path("in.avro"), Arrays.copyOf(whole, length));

            assertThat(run().refused().err()).contains("Cannot read in.avro", "cut off");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "snappy", "deflate"})
    void damageIsNeverAFaultOfGsfnsOwn(String codec) throws IOException {
        byte[] whole = container(USER, codec, users(20));
        Random random = new Random(1);
        for (int trial = 0; trial < 100; trial++) {
            byte[] damaged = whole.clone();
            damaged[4 + random.nextInt(whole.length - 4)] = (byte) random.nextInt();
            Files.write(project.path("in.avro"), damaged);

            assertThat(run().err()).doesNotContain("internal error", "ran out of memory");
        }
    }

    @Test
    void aFileCannotBeFollowed() throws IOException {
        Files.write(project.path("in.avro"), container(USER, "null", users(1)));

        assertThat(run("--follow").refused().err()).contains("an Avro file cannot be followed");
    }

    @Test
    void wholeNumbersOfEveryLengthKeepTheirValues() throws IOException {
        List<Long> numbers = IntStream.range(0, Long.SIZE)
                .boxed()
                .flatMap(bits -> Stream.of(Long.MIN_VALUE >> bits, Long.MAX_VALUE >> bits, 0x5a5a5a5a5a5a5a5aL >> bits))
                .toList();
        List<String> rows = numbers.stream()
                .map(id -> "{'id':" + id + ",'email':'ann@example.com'}")
                .toList();
        Files.write(project.path("in.avro"), container(USER, "null", rows));

        assertThat(trees(run().succeeded().out()))
                .map(event -> event.at("/after/id").longValue())
                .isEqualTo(numbers);
    }

    @Test
    void textThatIsNotUtf8FailsOnlyItsEvent() throws IOException {
        String whole = new String(container(USER, "null", users(3)), ISO_8859_1);
        Files.write(
                project.path("in.avro"), whole.replace("user1@", "user\u00e9@").getBytes(ISO_8859_1));

        Outcome outcome = run("--on-error", "continue", "--dead-letter", "failed.jsonl");

        assertThat(trees(outcome.out()))
                .map(event -> event.at("/after/id").intValue())
                .containsExactly(0, 2);
        assertThat(Files.readString(project.path("failed.jsonl"), ISO_8859_1)).contains("not UTF-8");
    }

    @Test
    void aDamagedBlockEndsTheRunAfterAllThatCameBefore() throws IOException {
        String whole = new String(container(USER, "null", users(20_000)), ISO_8859_1);
        // The byte before a string is its length.
        Files.write(
                project.path("in.avro"),
                whole.replace("*user15000@", "~user15000@").getBytes(ISO_8859_1));

        Outcome outcome = run("--threads", "4").refused();

        long written = outcome.out().lines().count();
        assertThat(written).isBetween(10_000L, 15_000L);
        assertThat(outcome.err()).contains("Cannot read in.avro after record " + written, "does not fit its schema");
    }

    private Outcome run(String... options) {
        return project.run(
                Stream.concat(Stream.of("run", "in.avro", "--table", "users", "--to", "plain"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static String record(String fields) {
        return "{'type':'record','name':'User','fields':[" + fields + "]}";
    }

    private static List<String> users(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> "{'id':" + id + ",'email':'user" + id + "@example.com'}")
                .toList();
    }

    /** Writes rows that are given in Avro's JSON, with ' for ", by the library's own writer. */
    private static byte[] container(String schemaText, String codec, List<String> rows) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText.replace('\'', '"'));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, file, new byte[16]);
            GenericDatumReader<Object> reader = new GenericDatumReader<>(schema);
            for (String row : rows) {
                writer.append(reader.read(null, DecoderFactory.get().jsonDecoder(schema, row.replace('\'', '"'))));
            }
        }
        return file.toByteArray();
    }

    private static List<JsonNode> trees(String lines) throws IOException {
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }
}
