package dev.gsfn.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.row.value.PlainValues;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of a registry that the real one in the integration tests lacks: a login, TLS and other kinds of schema. */
class SchemaRegistryTest {
    private static final String LOGIN = "ann:s3cr+t";
    private static final Map<String, String> WITH_LOGIN = Map.of("basic.auth.user.info", LOGIN);
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final Map<String, Map<String, Object>> ANSWERS = Map.of(
            "/schemas/ids/1", record("Row", "Money", "money"),
            "/subjects/money/versions/2", record("Money", "Cents", "small change"),
            "/subjects/small change/versions/2", record("Cents", "int"),
            "/schemas/ids/2", Map.of("schema", "syntax = \"proto3\";", "schemaType", "PROTOBUF"),
            "/schemas/ids/3", Map.of("schema", "{}", "schemaType", "JSON"),
            "/schemas/ids/4", record("Row", "Lost", "lost"));

    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        serve(HttpServer.create(LOOPBACK, 0));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void followsReferencesAndAsksOnce() {
        SchemaRegistry registry = new SchemaRegistry(url("http", ""), WITH_LOGIN);
        registry.schemaOf(1);
        stop();
        OutlinedLines lines = new OutlinedLines();
        registry.schemaOf(1).orElseThrow().write(new byte[] {14}, 0, 1, lines);

        assertThat(lines.out().toString()).endsWith("\"payload\":{\"x\":{\"x\":{\"x\":7}}}}");
    }

    @Test
    void namesWhatItCannotUse() {
        SchemaRegistry registry = new SchemaRegistry(url("http", ""), WITH_LOGIN);

        assertThatThrownBy(() -> registry.schemaOf(2)).hasMessageContainingAll("Protobuf", "write Avro or JSON");
        assertThat(registry.schemaOf(3)).isEmpty();
        assertThatThrownBy(() -> registry.schemaOf(4)).hasMessageContaining("version 2 of lost");
        assertThatThrownBy(() -> registry.schemaOf(5)).hasMessageContaining("no schema with the id 5");
    }

    @Test
    void takesALoginFromTheUrlAndNeverShowsIt() {
        assertThat(new SchemaRegistry(url("http", LOGIN + "@"), Map.of()).schemaOf(1))
                .isPresent();
        assertThatThrownBy(() -> new SchemaRegistry(url("http", ""), Map.of()).schemaOf(1))
                .hasMessageContaining("needs a login");
        for (String wrong : List.of("ann:CANARY@", "ann:CAN/ARY@", "ann:CAN ARY@", "ann:CAN?ARY@", "ann:CAN@ARY@")) {
            assertThatThrownBy(() -> new SchemaRegistry(url("http", wrong), Map.of()).schemaOf(1))
                    .hasMessageContaining("basic.auth.user.info")
                    .hasMessageNotContainingAny("CAN", "ARY");
        }
    }

    @Test
    void triesEachReplicaBeforeItGivesUp() throws IOException {
        String gone = url("http", "");
        stop();
        assertThatThrownBy(() -> new SchemaRegistry(gone, WITH_LOGIN).schemaOf(1))
                .isInstanceOf(SchemaRegistry.Unreachable.class)
                .hasMessageContaining(gone);

        start();
        assertThat(new SchemaRegistry(gone + "," + url("http", ""), WITH_LOGIN).schemaOf(1))
                .isPresent();
    }

    @Test
    void trustsOnlyTheCertificatesThatItIsTold(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("registry.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String options =
                "-genkeypair -keyalg EC -dname CN=registry -ext san=ip:127.0.0.1 -storepass changeit -keystore registry.p12";
        List<String> command = new ArrayList<>(List.of(keytool));
        command.addAll(List.of(options.split(" ")));
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(KeyStore.getInstance(store.toFile(), "changeit".toCharArray()), "changeit".toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        HttpsServer secure = HttpsServer.create(LOOPBACK, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        stop();
        serve(secure);

        assertThatThrownBy(() -> new SchemaRegistry(url("https", ""), WITH_LOGIN).schemaOf(1))
                .hasMessageContaining("TLS failed");
        Map<String, String> trusting = Map.of(
                "basic.auth.user.info",
                LOGIN,
                "ssl.truststore.location",
                store.toString(),
                "ssl.truststore.type",
                "PKCS12",
                "ssl.truststore.password",
                "changeit");
        assertThat(new SchemaRegistry(url("https", ""), trusting).schemaOf(1)).isPresent();
    }

    private String url(String scheme, String login) {
        return scheme + "://" + login + "127.0.0.1:" + server.getAddress().getPort();
    }

    private void serve(HttpServer made) {
        server = made;
        server.createContext("/", SchemaRegistryTest::answer);
        server.start();
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, Object> answer = ANSWERS.get(exchange.getRequestURI().getPath());
            String expected = "Basic " + Base64.getEncoder().encodeToString(LOGIN.getBytes(UTF_8));
            boolean isLetIn = expected.equals(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(!isLetIn ? 401 : answer == null ? 404 : 200, 0);
            exchange.getResponseBody()
                    .write(PlainValues.toJson(isLetIn ? answer : null).getBytes(UTF_8));
        }
    }

    /** The answer for a record with one field, x, whose type these subjects define. */
    private static Map<String, Object> record(String name, String type, String... subjects) {
        return Map.of(
                "schema",
                PlainValues.toJson(
                        Map.of("type", "record", "name", name, "fields", List.of(Map.of("name", "x", "type", type)))),
                "references",
                List.of(subjects).stream()
                        .map(subject -> Map.of("name", type, "subject", subject, "version", 2))
                        .toList());
    }
}
