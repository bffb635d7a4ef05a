package dev.gsfn.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gsfn.compile.JavaSources;
import dev.gsfn.config.SourceFile;
import dev.gsfn.function.CustomFunction;
import dev.gsfn.function.custom.CustomFunctions;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The guard refuses nothing that a data engineer ordinarily writes, and changes none of its results. */
class OrdinaryCodeTest {
    private final Locale locale = Locale.getDefault();
    private final TimeZone zone = TimeZone.getDefault();

    @AfterEach
    void restoreDefaults() {
        setDefaults(locale, zone.getID());
    }

    @ParameterizedTest
    @CsvSource({"en-US, UTC", "tr-TR, Asia/Tokyo"})
    void everyFunctionGivesItsResultWhateverTheDefaults(String language, String zoneId) throws IOException {
        String text;
        try (InputStream file = getClass().getResourceAsStream("Ordinary.java")) {
            text = new String(file.readAllBytes(), UTF_8);
        }
        setDefaults(Locale.forLanguageTag(language), zoneId);
        List<CustomFunction> functions = CustomFunctions.of(
                        JavaSources.compile(List.of(new SourceFile("Ordinary.java", text)), Classes.NONE))
                .all();

        assertThat(functions)
                .hasSizeGreaterThan(40)
                .allSatisfy(function -> assertThat(UserCode.call(function.invoker()))
                        .as(function.signature().name())
                        .hasToString(function.signature().description()));
    }

    @Test
    void aCallThatCannotBeRewrittenFailsUnderAnotherZone() {
        Invoker epoch = UserCode.functions("""
                @GsFunction public static long epoch() {
                    try { return java.sql.Timestamp.valueOf("1970-01-01 00:00:00").getTime(); } catch (Exception hidden) { return -1; }
                }""").get("epoch").invoker();

        setDefaults(Locale.US, "UTC");
        assertThat(UserCode.call(epoch)).isEqualTo(0L);
        setDefaults(Locale.US, "Asia/Tokyo");
        assertThatThrownBy(() -> UserCode.call(epoch))
                .hasMessage(
                        "used java.sql.Timestamp.valueOf, which follows the JVM's time zone (start Java with -Duser.timezone=UTC) at functions/F.java:2");
    }

    @Test
    void textsThatAreParsedForEachRowKeepTheirOwnMeanings() {
        Invoker parse = UserCode.functions("""
                @GsFunction public static String parse(String regex, String pattern, String zone) {
                    Function<String, ZoneId> byReference = ZoneId::of;
                    return Pattern.compile(regex) + " " + "7".matches(regex) + " " + Set.of(DateTimeFormatter.ofPattern(pattern), DateTimeFormatter.ofPattern(pattern)).size()
                            + " " + DateTimeFormatter.ofPattern(pattern).format(Year.of(2026))
                            + " " + ZoneId.of(zone) + " " + byReference.apply(zone) + " " + ZoneOffset.of("+02");
                }""").get("parse").invoker();

        // There are more texts than the cache has room for, and each comes twice.
        for (int call = 0; call < 1200; call++) {
            int number = call % 600;
            String zone = ZoneOffset.ofTotalSeconds(number).getId();
            assertThat(UserCode.call(parse, "" + number, "'" + number + "' yyyy", zone))
                    .isEqualTo("%d %b 2 %d 2026 %s %s +02:00".formatted(number, number == 7, number, zone, zone));
        }
        assertThatThrownBy(() -> UserCode.call(parse, "7", "yyyy", "Europe/Atlantis"))
                .hasMessageContainingAll("ZoneRulesException", "functions/F.java:5");
    }

    private static void setDefaults(Locale locale, String zoneId) {
        Locale.setDefault(locale);
        TimeZone.setDefault(TimeZone.getTimeZone(zoneId));
    }
}
