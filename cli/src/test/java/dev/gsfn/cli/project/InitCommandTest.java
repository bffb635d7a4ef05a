package dev.gsfn.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Workspace;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    @TempDir
    Path folder;

    @Test
    void aNewProjectIsValidAndSaysWhatToDoNext() {
        Workspace workspace = new Workspace(folder);
        assertThat(workspace.run("status").refused().err()).contains("gsfn init");
        workspace.run("init").succeeded();
        workspace.run("compile").succeeded();
        workspace.run("status", "--check").succeeded();
        assertThat(workspace.run("versions", "--json").succeeded().out()).isEqualTo("[]\n");
        assertThat(workspace.run("install").refused().err()).contains("gsfn publish");
    }

    @Test
    void itOverwritesNothingAndCanRunTwice() {
        Workspace workspace =
                new Workspace(folder).write("gsfn.yaml", "pipeline: mine\n").write(".gitignore", "/target/\r\n*.log");
        workspace.run("init").succeeded();
        assertThat(workspace.run("init").succeeded().err()).contains("lacks nothing");
        assertThat(workspace.read(".gitignore"))
                .startsWith("/target/\r\n*.log\n/.gsfn/\n")
                .containsOnlyOnce("target");
        assertThat(workspace.run("init", "--sample", "shop").refused().err()).contains("would overwrite", "gsfn.yaml");
        assertThat(workspace.read("gsfn.yaml")).isEqualTo("pipeline: mine\n");
    }

    @Test
    void anUnknownSampleCreatesNothing() {
        assertThat(new Workspace(folder)
                        .run("init", "new", "--sample", "../blank")
                        .refused()
                        .err())
                .contains("Samples:", "shop");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theSampleReplays() {
        Workspace workspace = new Workspace(folder);
        workspace.run("init", "--sample", "shop").succeeded();
        workspace.run("publish", "--install").succeeded();
        assertThat(workspace.run("run", "events", "--to", "plain").succeeded().out())
                .contains(
                        "\"email\":\"u***@example.org\"",
                        "\"initials\":\"ONQ\"",
                        "\"ordered_at\":\"1970-01-01T04:30:00+01:00\"",
                        "\"net_amount\":504.06")
                .doesNotContain("Neil", "TEST");
    }

    @Test
    void theSampleCompilesWithPlainJavacAndTheApiJar() {
        Workspace workspace = new Workspace(folder);
        workspace.run("init", "--sample", "shop").succeeded();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-cp",
                                workspace.path("lib/gsfn-api.jar").toString(),
                                "-d",
                                workspace.path("target").toString(),
                                workspace.path("functions/Shop.java").toString()))
                .isZero();
    }
}
