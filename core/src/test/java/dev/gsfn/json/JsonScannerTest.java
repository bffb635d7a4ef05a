package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.gsfn.problem.EventFailure;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the scanner to Jackson's verdicts and values. */
class JsonScannerTest {
    private static final ObjectMapper JACKSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final List<String> NAMES = List.of(
            "id",
            "name",
            "a",
            "",
            "a_name_of_more_than_sixteen_bytes",
            "a_name_of_more_than_sixteen_bytez",
            "Größe",
            "\\u0041\\n");
    private static final List<String> SCALARS = List.of(
            "0",
            "-0",
            "7",
            "-12",
            "1.50",
            "-0.001",
            "1e3",
            "2.5E-7",
            "9223372036854775807",
            "9223372036854775808",
            "-9223372036854775808",
            "123456789012345678901234567890.10",
            "true",
            "false",
            "null",
            "\"\"",
            "\"plain text, longer than a word\"",
            "\"é 山 😀\"",
            "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"",
            "\"\\ud83d\\ude00 \\u00e9\"",
            "\"}{][,:\"");
    private static final byte[] DAMAGE =
            "{}[]\",:\\01-+.eEtnu \n\u0001\u007f\u0080\u00c3\u00e0\u00ed\u00f4\u00ff".getBytes(ISO_8859_1);

    private final JsonScanner scanner = new JsonScanner();
    private final Random random = new Random(20270104);

    @Test
    void givesJacksonsValues() throws IOException {
        for (int round = 0; round < 3000; round++) {
            String json = object(3);
            JsonObject scanned = scan(json);
            assertThat(scanned.end()).isEqualTo(json.getBytes(UTF_8).length);
            assertThat(Trees.comparable(Trees.walk(scanned, random)))
                    .as(json)
                    .isEqualTo(Trees.comparable(JACKSON.readValue(json, Object.class)));
        }
    }

    @Test
    void givesJacksonsVerdictOnDamagedInput() {
        int refused = 0;
        for (int round = 0; round < 30_000; round++) {
            byte[] json = object(2).getBytes(UTF_8);
            json[1 + random.nextInt(json.length - 1)] = DAMAGE[random.nextInt(DAMAGE.length)];
            boolean valid = Trees.isAccepted(JACKSON, json);
            refused += valid ? 0 : 1;
            assertThat(scannerAccepts(json)).as(new String(json, ISO_8859_1)).isEqualTo(valid);
        }
        assertThat(refused).isBetween(10_000, 29_000);
    }

    @Test
    void writesStringsThatReadBack() throws IOException {
        for (int round = 0; round < 3000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(20), 0, 1 << (5 + random.nextInt(16))).forEach(text::appendCodePoint);
            byte[] json = new JsonWriter().string(text.toString()).toByteArray();
            assertThat(JACKSON.readValue(new String(json, UTF_8), String.class)).isEqualTo(text.toString());
        }
    }

    @Test
    void takesFiveHundredLevelsAndNoMore() {
        assertThat(scan("{\"a\":" + "[".repeat(499) + "]".repeat(499) + "}").size())
                .isEqualTo(1);
        assertThatThrownBy(() -> scan("{\"a\":" + "[".repeat(500) + "]".repeat(500) + "}"))
                .hasMessageContaining("500 levels");
    }

    @Test
    void decodesTenThousandDigitsAndNoMore() {
        assertThat(scan("{\"a\":" + "9".repeat(10_000) + "}").value(0)).isEqualTo(new BigDecimal("9".repeat(10_000)));
        for (String number : List.of("9".repeat(10_001), "1e10000", "1e-10001", "1e99999999999")) {
            JsonObject object = scan("{\"a\":" + number + "}");
            assertThatThrownBy(() -> object.value(0)).hasMessageContaining("10,000 digits");
        }
    }

    @Test
    void refusesANameThatComesTwiceHoweverItIsSpelled() {
        assertThatThrownBy(() -> scan("{\"ssn\":1,\"\\u0073sn\":2}")).hasMessageContaining("ssn twice");
    }

    @Test
    void parsesEachRepeatedValueOnce() {
        Member schema = new Member("schema");
        List<Object> parsed = new ArrayList<>();
        for (int round = 0; round < 1000; round++) {
            long table = random.nextInt(50);
            JsonObject object = scan(
                    "{\"schema\":{\"fields\":[\"x\",\"y\"],\"table\":" + (1000 + table) + "},\"n\":" + round + "}");
            Map<?, ?> found = object.repeated(schema, Map.class, value -> {
                parsed.add(value);
                return (Map<?, ?>) value;
            });
            assertThat(found.get("table")).isEqualTo(1000 + table);
            assertThat(object.value(1)).isEqualTo((long) round);
        }
        assertThat(parsed).hasSize(50);
    }

    private JsonObject scan(String json) {
        return scanner.object(JsonScanner.padded(json.getBytes(UTF_8)), 0);
    }

    private boolean scannerAccepts(byte[] json) {
        try {
            byte[] padded = JsonScanner.padded(json);
            return Whitespace.skip(padded, scanner.object(padded, 0).end()) == json.length;
        } catch (MalformedJson malformed) {
            return false;
        } catch (EventFailure repeatedName) {
            return Trees.isAccepted(JACKSON, json);
        }
    }

    private String object(int depth) {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        StringJoiner json = new StringJoiner(",", "{", space() + "}");
        for (String name : names.subList(0, random.nextInt(5))) {
            json.add(space() + '"' + name + '"' + space() + ':' + value(depth));
        }
        return json.toString();
    }

    private String value(int depth) {
        int kind = depth == 0 ? 2 : random.nextInt(6);
        String value = switch (kind) {
            case 0 -> object(depth - 1);
            case 1 ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(index -> value(depth - 1))
                        .collect(Collectors.joining(",", "[", "]"));
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
        return space() + value + space();
    }

    private String space() {
        return random.nextInt(8) > 0 ? "" : List.of(" ", "\t", "\r\n  ").get(random.nextInt(3));
    }
}
