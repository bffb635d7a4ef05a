package dev.gsfn.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.format.framing.RecordReader;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.problem.Refusal;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import org.junit.jupiter.api.Timeout;

/** Bytes go through framing, a codec, the rules and a writer. They are refused, or they give events that read back. */
class ReplayFuzzTest {
    private final Trial copy = Trial.of("").settings("unmatched: pass");
    private final Trial rules = Trial.of("""
            source:
              key: [id]
              decimals: base64
              columns: {email: text, notes: text, born: date, seen: timestamp(6), credit: "decimal(12,2)"}
            target: {table: out.t}
            where: not_equals(email, 'nobody')
            bindings:
              email: mask_email(email)
              id: hash_sha256(id)
              year: format_date(born, 'yyyy')
            skip: [notes]
            rename: {credit: balance}
            """);

    @FuzzTest
    @Timeout(30)
    void refusesOrWritesEvents(byte[] input) {
        Trial trial = input.length % 2 == 0 ? copy : rules;
        Format to = Arrays.asList(null, Formats.PLAIN, Formats.DEBEZIUM).get(input.length % 3);
        String output;
        try {
            output = trial.replay(to, new ByteArrayInputStream(input));
        } catch (Refusal refusal) {
            assertThat(refusal.getMessage()).doesNotContain("java.lang.", "Exception");
            return;
        }
        byte[] written = output.getBytes(UTF_8);
        RecordReader reader = new RecordReader();
        reader.open(JsonScanner.padded(written), written.length, false, false);
        while (reader.advance()) {
            reader.read();
            assertThat(new String(written, reader.start(), reader.end() - reader.start(), UTF_8))
                    .doesNotContain("\n");
        }
    }
}
