package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class JsonWriterTest {
    @Test
    void growsOnlyAFewTimesWhenEachStepAsksForALittleMoreThanThereIs() {
        JsonWriter out = new JsonWriter();
        byte[] buffer = out.reserve(0);
        int copies = 0;
        // This is how text with many escapes asks for room: for all that is left, after each of them.
        for (int left = 100_000; left > 0; left--) {
            byte[] now = out.raw('\\').raw('"').reserve(left);
            copies += now == buffer ? 0 : 1;
            buffer = now;
        }

        assertThat(copies).isLessThan(5);
    }

    @Test
    void writesWholeNumbersOfEveryLength() {
        Random random = new Random(1);
        LongStream.concat(
                        LongStream.iterate(1, power -> power > 0, power -> power * 10)
                                .limit(19)
                                .flatMap(power -> LongStream.of(power - 1, power, -power)),
                        random.longs(100_000).map(bits -> bits >> random.nextInt(Long.SIZE)))
                .forEach(number -> {
                    JsonWriter out = new JsonWriter(0);
                    out.number(number);
                    assertThat(out.toString()).isEqualTo(Long.toString(number));
                });
    }

    @Test
    void writesUtf8AsItWritesText() {
        List<String> pieces = List.of("a", "abcdefg", " ", "\"", "\\", "\n", "\0", "\u001f", "\u007f", "é", "😀");
        Random random = new Random(1);
        for (int trial = 0; trial < 5000; trial++) {
            String text = random.ints(random.nextInt(8), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            String after = pieces.get(random.nextInt(pieces.size())).repeat(random.nextInt(3));
            byte[] bytes = ("[" + text + after).getBytes(UTF_8);

            assertThat(new JsonWriter(0)
                            .string(bytes, 1, 1 + text.getBytes(UTF_8).length)
                            .toString())
                    .isEqualTo(new JsonWriter().string(text).toString());
        }
    }

    @Test
    void writesDecimalsOfEveryScaleAndReadsThemBack() {
        Random random = new Random(1);
        for (int trial = 0; trial < 50_000; trial++) {
            long unscaled = (random.nextLong() >> random.nextInt(Long.SIZE)) % 1_000_000_000_000_000_000L;
            BigDecimal decimal = BigDecimal.valueOf(unscaled, random.nextInt(19));
            JsonWriter out = new JsonWriter(0);
            out.number(unscaled, decimal.scale());
            assertThat(out.toString()).isEqualTo(decimal.toPlainString());

            // A detached row has nothing between its values.
            int end = out.size();
            byte[] followed = JsonScanner.padded(out.raw("77").toByteArray());
            assertThat(JsonValues.read(followed, 0, end)).isEqualTo(decimal.scale() == 0 ? (Object) unscaled : decimal);
        }
    }

    @Test
    void writesBase64AsTheJdkDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            byte[] bytes = new byte[2 + random.nextInt(12)];
            random.nextBytes(bytes);
            JsonWriter out = new JsonWriter(0);
            out.base64(bytes, 1, bytes.length - 1);
            assertThat(out.toString())
                    .isEqualTo('"'
                            + Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, 1, bytes.length - 1))
                            + '"');
        }
    }
}
