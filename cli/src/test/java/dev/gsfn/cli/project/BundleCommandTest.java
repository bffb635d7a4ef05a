package dev.gsfn.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Workspace;
import dev.gsfn.program.BundleFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleCommandTest {
    @TempDir
    Path folder;

    @Test
    void itHoldsTheInstalledVersionAndNoSecret() throws IOException {
        Workspace project = Workspace.project(folder)
                .variable("SHOP_KEY", "s3cret")
                .functions("F", "@GsFunction public static String f(String text) { return text; }")
                .write("entities/orders.yaml", "bindings:\n  a: hmac_sha256(f(a), secret('SHOP_KEY'))\n");
        project.run("publish", "--install").succeeded();
        assertThat(project.run("bundle", "-o", "a.gsfn").succeeded().err())
                .contains("Wrote a.gsfn with version 1, 1 entity file and 0 UDFs.");

        project.variable("SHOP_KEY", "another")
                .functions("F", "@GsFunction public static String f(String text) { return null; }");
        project.run("publish").succeeded();
        String report =
                project.run("bundle", "-o", "b.gsfn", "--json").succeeded().out();
        byte[] bytes = Files.readAllBytes(project.path("a.gsfn"));
        assertThat(project.path("b.gsfn")).hasBinaryContent(bytes);
        assertThat(report).contains("\"version\":1", BundleFile.checksum(bytes));
    }

    @Test
    void statefulCodeAndBrokenBindingsAreRefused() {
        Workspace project = Workspace.project(folder)
                .functions(
                        "F", "static long count;\n@GsFunction public static long next(String text) { return ++count; }")
                .write("entities/orders.yaml", "bindings:\n  a: next(b)\n");
        assertThat(project.run("bundle", "-o", "a.gsfn").refused().err()).contains("entities/orders.yaml:2");
        project.run("publish", "--install").succeeded();
        assertThat(project.run("bundle", "-o", "a.gsfn").refused().err())
                .contains("functions/F.java", "count", "Cannot run stateful code");
        assertThat(project.path("a.gsfn")).doesNotExist();
    }
}
