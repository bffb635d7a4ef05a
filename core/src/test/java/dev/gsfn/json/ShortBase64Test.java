package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortBase64Test {
    @Test
    void agreesWithTheJdk() {
        Random random = new Random(3);
        for (int round = 0; round < 5000; round++) {
            byte[] bytes = new byte[1 + random.nextInt(6)];
            random.nextBytes(bytes);
            assertThat(signed(Base64.getEncoder().encodeToString(bytes)))
                    .isEqualTo(new BigInteger(bytes).longValueExact());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "12.5", "A===", "====", "A=AA", "é+x4", "AAAAAAAAAA=="})
    void leavesAnyOtherTextAlone(String text) {
        assertThat(signed(text)).isEqualTo(ShortBase64.NONE);
    }

    private static long signed(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return ShortBase64.signed(bytes, 0, bytes.length);
    }
}
