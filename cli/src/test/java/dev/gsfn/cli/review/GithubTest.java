package dev.gsfn.cli.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Outcome;
import dev.gsfn.cli.Workspace;
import dev.gsfn.config.SourceFile;
import dev.gsfn.config.yaml.YamlValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GithubTest {
    @TempDir
    Path folder;

    @Test
    void theWorkflowGoesToTheTopOfTheRepositoryAndKeepsEdits() throws IOException {
        Files.createDirectory(folder.resolve(".git"));
        Workspace workspace = new Workspace(folder);
        String file = ".github/workflows/gsfn-cdc-it-s.yml";

        assertThat(workspace
                        .run("init", "cdc/it's", "--ci", "github")
                        .succeeded()
                        .err())
                .contains(file);
        assertThat(workspace.read(file))
                .contains("working-directory: 'cdc/it''s'", "gsfn compile", "gsfn test", "gsfn diff");
        assertThat(YamlValue.parse(new SourceFile(file, workspace.read(file))).entries())
                .extracting(entry -> entry.key().text())
                .containsExactly("name", "on", "permissions", "jobs");

        workspace.write(file, "mine").run("init", "cdc/it's", "--ci", "github").succeeded();
        assertThat(workspace.read(file)).isEqualTo("mine");
        workspace.run("init", "--ci", "jenkins").exited(2);
    }

    @Test
    void compileErrorsBecomeAnnotationsFromTheTopOfTheRepository() {
        Workspace workspace = Workspace.project(folder.resolve("a,b")).functions("F", "int size = missing;");
        assertThat(workspace.run("compile").refused().err()).doesNotContain("::error");

        workspace.variable("GITHUB_ACTIONS", "true").variable("GITHUB_WORKSPACE", folder.toString());
        Outcome outcome = workspace.run("compile").refused();
        assertThat(outcome.err().lines().filter(line -> line.startsWith("::")))
                .singleElement()
                .asString()
                .startsWith("::error file=a%2Cb/functions/F.java,line=2,col=12::")
                .contains("missing");
        assertThat(outcome.out()).isEmpty();

        workspace.write("gsfn.yaml", "unmached: pass\n");
        assertThat(workspace.run("compile").refused().err()).contains("::error file=a%2Cb/gsfn.yaml,line=1,col=1::");
    }
}
