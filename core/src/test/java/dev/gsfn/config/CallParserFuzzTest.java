package dev.gsfn.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Refusal;

class CallParserFuzzTest {
    private static final Location NOWHERE = Location.of("call");

    @FuzzTest
    void refusesOrReadsBackWhatItWrites(byte[] input) {
        String text = new String(input, UTF_8);
        assertThat(CallParser.parse(CallParser.column(text), NOWHERE)).isEqualTo(new Call.Column(text, NOWHERE));
        Call call;
        try {
            call = CallParser.parse(text, NOWHERE);
        } catch (Refusal refusal) {
            assertThat(refusal.problems()).hasSize(1);
            return;
        }
        assertThat(CallParser.parse(CallWriter.text(call), NOWHERE)).isEqualTo(call);
        Entity saved = EntityReader.read(EntityEditor.bind(new SourceFile("entities/t.yaml", ""), "a", call));
        assertThat(saved.calls()).map(CallWriter::text).containsExactly(CallWriter.text(call));
    }
}
