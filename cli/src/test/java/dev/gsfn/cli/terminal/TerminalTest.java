package dev.gsfn.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class TerminalTest {
    private static final String CONTROL_C = "\u0003";
    private static final String CONTROL_D = "\u0004";
    private static final String UP = "\u001bOA";
    private static final String FUNCTIONS = """
            @GsFunction public static String shout(String words) { return words + "!"; }
            @GsFunction public static int spin() { while (true) {} }
            """;

    @TempDir
    Path folder;

    @Test
    void theReplCompletesReloadsSurvivesAndRemembers() throws IOException, InterruptedException {
        Workspace project = Workspace.project(folder)
                .write("gsfn.yaml", "limits: {time: 1h}")
                .functions("F", FUNCTIONS);
        try (PseudoTerminal terminal = new PseudoTerminal(project, "try", "--draft")) {
            terminal.await("draft>").type("sho\t").await("shout(String words) -> String");
            terminal.type("a\\d)\r").await("a\\d!").await("draft>");
            terminal.type("{\"id\":1}\t{\"op\":\"c\",\"source\":{\"table\":\"t\"},\r\"after\":{\"id\":1}}\r")
                    .await("insert t at pasted")
                    .await("draft>");
            terminal.type("half a line" + CONTROL_C).await("draft>");
            terminal.type("spin()\r").await("\n");
            // Nothing shows that the call has begun, and at the prompt Ctrl-C only drops the line.
            terminal.typeUntil(CONTROL_C, "was cancelled").await("draft>");
            project.functions("F", FUNCTIONS.replace("return words", "return wrds"));
            terminal.await("functions/F.java:2:");
            project.functions("F", FUNCTIONS.replace("!", "?"));
            terminal.await("Reloaded the draft")
                    .type("shout(hey)\r")
                    .await("hey?")
                    .await("draft>");
            assertThat(terminal.type(CONTROL_D).exitCode()).isZero();
        }
        try (PseudoTerminal terminal = new PseudoTerminal(project, "try", "--draft")) {
            terminal.await("draft>").type(UP + "\r").await("hey?");
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve(".gsfn/history")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void bindAsksForAFunctionThatFitsAndItsArguments() throws IOException, InterruptedException {
        Workspace project =
                Workspace.project(folder).functions("F", FUNCTIONS).write("entities/t.yaml", "skip: [remarks]\n");
        try (PseudoTerminal terminal = new PseudoTerminal(project, "bind", "t", "loud", "--type", "text", "--draft")) {
            terminal.await("shout(String words)")
                    .await("function>")
                    .type("spin\r")
                    .await("which returns int")
                    .await("function>");
            terminal.type("shout(a, b)\r").await("takes 1 argument").await("function>");
            terminal.type("sho\t\r").await("String words>").type("rem\t\r").await("Bound");
            assertThat(terminal.exitCode()).isZero();
        }
        assertThat(project.read("entities/t.yaml")).contains("loud: text", "loud: shout(remarks)");
    }
}
