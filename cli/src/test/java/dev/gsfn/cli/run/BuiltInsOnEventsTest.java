package dev.gsfn.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Outcome;
import dev.gsfn.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built-ins on the columns of schemaless Debezium, whose decimals have several spellings. */
class BuiltInsOnEventsTest {
    @TempDir
    Path folder;

    private Outcome run(String call, String amount) {
        return Workspace.project(folder)
                .write("entities/t.yaml", "bindings:\n  result: " + call + "\n")
                .runWithInput(
                        "{\"op\":\"c\",\"source\":{\"table\":\"t\"},\"after\":{\"amount\":" + amount + "}}",
                        "run",
                        "--to",
                        "plain");
    }

    @Test
    void aDecimalThatStatesItsScaleNeedsNoDeclaration() {
        String amount = "{\"scale\":2,\"value\":\"BOI=\"}";
        assertThat(run("equals(amount, 12.5)", amount).succeeded().out()).contains("\"result\":true");
        assertThat(run("add(or_null(amount), 1)", amount).succeeded().out()).contains("\"result\":13.50");
    }

    @ParameterizedTest
    @ValueSource(strings = {"greater(amount, 100)", "greater(amount, '100')", "round(coalesce(amount, 0), 1)"})
    void textThatCouldBeBase64IsNotGuessedAt(String call) {
        assertThat(run(call, "\"BOI=\"").refused().err()).contains("amount", "base64", "source.");
    }
}
