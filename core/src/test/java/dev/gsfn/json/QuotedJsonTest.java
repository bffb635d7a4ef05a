package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** JSON goes into a string and comes out of it as Jackson would have it, at every alignment. */
class QuotedJsonTest {
    private static final List<String> PARTS = List.of("a", "bcdefghi", "\"", "\\", "\t", "]", "#", "ö", "😀");

    @Test
    void quotingAndUnquotingAgreeWithJackson() throws IOException {
        Random random = new Random(1);
        ObjectMapper jackson = new ObjectMapper();
        for (int round = 0; round < 3000; round++) {
            String text = random.ints(random.nextInt(12), 0, PARTS.size())
                    .mapToObj(PARTS::get)
                    .collect(Collectors.joining());
            JsonWriter out = new JsonWriter().raw("{\"a\":");
            out.raw(Literal.of(text)).quoteFrom("{\"a\":".length());
            out.raw(",\"\\\\\":1}");

            byte[] back = JsonValues.paddedText(new JsonScanner().object(JsonScanner.padded(out.toByteArray()), 0), 0);

            assertThat(jackson.readTree(out.toString()).get("a").asText()).isEqualTo(text);
            assertThat(back).isEqualTo(Arrays.copyOf(text.getBytes(UTF_8), back.length));
            assertThat(back).hasSizeGreaterThanOrEqualTo(text.getBytes(UTF_8).length + JsonScanner.PADDING);
        }
    }
}
