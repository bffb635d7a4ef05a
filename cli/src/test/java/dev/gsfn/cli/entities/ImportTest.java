package dev.gsfn.cli.entities;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Outcome;
import dev.gsfn.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
    @TempDir
    Path folder;

    private Outcome imported(String configuration) {
        return Workspace.project(folder).write("config.json", configuration).run("import", "config.json");
    }

    private String entity(String name) {
        return new Workspace(folder).read("entities/" + name + ".yaml");
    }

    @Test
    void takesTheBlockAsGluesyncDocumentsIt() {
        imported(
                        "\uFEFF\"sourceEntities\": {\r\n\t\"T1\": {\r\n\t\t\"mapping\": {\"A\",\r\n\"no\"}\r\n\t},\r\n\t\"T2\": {...}\r\n},\r\n")
                .succeeded();
        assertThat(entity("T1")).isEqualTo("source:\n  table: T1\nmapping:\n  A:\n  no:\n");
        assertThat(entity("T2")).isEqualTo("source:\n  table: T2\n");
    }

    @Test
    void aNameStaysTextAndInsideTheFolder() {
        imported(
                        "{\"a\":{\"sourceEntities\":{\"..\\/x\":{\"mapping\":{\"a: b\":\"#c\",\"d\":null}},\"T\":{},\"t\":{}}}}")
                .succeeded();
        assertThat(entity("_._x")).isEqualTo("source:\n  table: \"../x\"\nmapping:\n  \"a: b\": \"#c\"\n  d:\n");
        assertThat(entity("t_2")).contains("table: t\n");
    }

    @Test
    void neverOverwritesAnEntity() {
        imported("{\"sourceEntities\": {\"T\": {\"mapping\": [\"A\"]}}}").succeeded();
        assertThat(imported("{\"sourceEntities\": {\"T\": {\"mapping\": {\"A\"}}}}")
                        .succeeded()
                        .err())
                .startsWith("Kept");
        assertThat(imported("{\"sourceEntities\": {\"U\": {}, \"T\": {\"mapping\": [\"B\"]}}}")
                        .refused()
                        .err())
                .contains("T.yaml");
        assertThat(entity("T")).contains("A:");
        assertThat(folder.resolve("entities/U.yaml")).doesNotExist();
    }

    @Test
    void refusesWhatItCannotCarryOverAndQuotesNoLine() {
        assertThat(imported("{\"password\": \"hunter2\", \"sourceEntities\": {\"T\": {\"query\": \"x\"}}}")
                        .refused()
                        .err())
                .contains("config.json:1:", "query")
                .doesNotContain("hunter2");
        assertThat(imported("{}").refused().err()).contains("sourceEntities");
    }
}
