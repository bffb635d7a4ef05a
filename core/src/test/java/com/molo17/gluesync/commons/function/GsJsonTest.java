package com.molo17.gluesync.commons.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GsJsonTest {
    @Test
    void keepsEveryDigitAndTheOrder() {
        String json = "{\"z\":[1,9.50,123456789012345678901234567890,true,null],\"a\":{\"é\":\"\\\"\"}}";

        assertThat(GsJson.write(GsJson.parse(" " + json + "\n"))).isEqualTo(json);
        assertThat(GsJson.parse("[1, 9.50]")).isEqualTo(List.of(1L, new BigDecimal("9.50")));
        assertThat(GsJson.parse(null)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "{\"a\":1} x", "[1,]", "{a:1}", "1\0", "1e99999"})
    void refusesWhatIsNotOneValue(String text) {
        assertThatThrownBy(() -> GsJson.parse(text)).isExactlyInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void writesJavasUsualValues() {
        Object[] values = {
            LocalTime.NOON, Instant.EPOCH, new byte[] {0}, new UUID(0, 1), RoundingMode.UP, 'c', Set.of(1)
        };

        assertThat(GsJson.write(values))
                .isEqualTo(
                        "[\"12:00:00\",\"1970-01-01T00:00:00Z\",\"AA==\",\"00000000-0000-0000-0000-000000000001\",\"UP\",\"c\",[1]]");
    }

    @Test
    void refusesWhatJsonCannotHold() {
        List<Object> endless = new ArrayList<>();
        endless.add(endless);

        assertThatThrownBy(() -> GsJson.write(endless))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("500 levels");
        assertThatThrownBy(() -> GsJson.write(new Object()))
                .hasMessageStartingWith("JSON cannot hold a java.lang.Object");
    }
}
