package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gsfn.problem.EventFailure;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

class SparseLayoutsTest {
    private static final List<String> VALUES = List.of("1", " \"a\"", "null", "{\"c1\":[{}]}\n", "[1, 2]");

    private final JsonScanner scanner = new JsonScanner();

    @Test
    void aSparseObjectReadsAsAnyOtherDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            StringJoiner members = new StringJoiner(random.nextBoolean() ? "," : " , ", "{", "}");
            random.ints(random.nextInt(12), 0, 20)
                    .distinct()
                    .forEach(name -> members.add("\"c" + name + "\":" + VALUES.get(random.nextInt(VALUES.size()))));
            JsonObject sparse = sparse(members.toString());
            JsonObject usual = new JsonScanner().object(sparse.bytes(), sparse.start());

            assertThat(sparse.layout().names()).isEqualTo(usual.layout().names());
            assertThat(sparse.spans()).isEqualTo(usual.spans());
            for (int index = 0; index < sparse.size(); index++) {
                JsonObject nested = sparse.object(index);
                assertThat(nested == null || nested.layout().names().equals(List.of("c1")))
                        .isTrue();
            }
        }
    }

    @Test
    void aLayoutIsKeptOnceItProvesCommon() {
        for (int sighting = 1; sighting < SparseLayouts.SIGHTINGS_TO_CACHE; sighting++) {
            assertThat(sparse("{\"a\":1}").layout().isOneOff()).isTrue();
        }
        Layout kept = sparse("{\"a\":2}").layout();

        assertThat(kept.isOneOff()).isFalse();
        assertThat(sparse("{ \"a\":3}").layout()).isSameAs(kept);
    }

    @Test
    void layoutsThatRecurAmongThousandsOfOthersAreNotKept() {
        Random random = new Random(1);
        for (int row = 0; row < 50_000; row++) {
            int shape = random.nextInt(10_000);
            assertThat(sparse("{\"a" + shape / 100 + "\":1,\"b" + shape % 100 + "\":1}")
                            .layout()
                            .isOneOff())
                    .isTrue();
        }
    }

    @Test
    void repeatedNamesAndStrayCommasAreStillRefused() {
        sparse("{\"a\":1,\"b\":2}");
        for (String wrong : List.of("{\"a\":1,\"\\u0061\":2}", "{,\"b\":2}", "{\"b\":1\"a\":2}", "{\"a\":1,}")) {
            assertThatThrownBy(() -> sparse(wrong)).as(wrong).isInstanceOf(EventFailure.class);
        }
    }

    private JsonObject sparse(String json) {
        JsonObject event = scanner.object(JsonScanner.padded(("{\"data\":" + json + "}").getBytes(UTF_8)), 0);
        event.expectSparse(0);
        return requireNonNull(event.object(0));
    }
}
