package dev.gsfn.cli.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Outcome;
import dev.gsfn.cli.Workspace;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TryTest {
    @TempDir
    static Path folder;

    private static Workspace project = new Workspace(Path.of(""));

    @BeforeAll
    static void install() {
        project = Workspace.project(folder)
                .write("gsfn.yaml", "limits: {time: 300ms}")
                .functions("F", """
                @GsFunction(description = "Joins them") public static String all(short a, double b, BigDecimal c, boolean d, LocalTime e, byte[] f) { return a + " " + b + " " + c + " " + d + " " + e + " " + f.length; }
                @GsFunction public static String echo(String v) { GsLog.logger("F").warn("saw {}", v); return v; }
                @GsFunction public static LocalDateTime noon(LocalDate day) { return day.atTime(12, 0); }
                @GsFunction public static int parse(String v) { return Integer.parseInt(v); }
                @GsFunction public static BigInteger huge() { return BigInteger.TEN; }
                @GsFunction public static Object sly() { return new Object() { public String toString() { while (true) {} } }; }
                """);
        project.run("publish", "--install").succeeded();
        project.functions("Later", "@GsFunction public static String later() { return \"new\"; }");
    }

    private static String result(String... arguments) {
        return project.run(Stream.concat(Stream.of("try"), Stream.of(arguments)).toArray(String[]::new))
                .succeeded()
                .out();
    }

    @Test
    void readsEachSampleAsItsParameter() {
        assertThat(result("all", "-1", "-2.5", "1.50", "true", "10:15:01", "AP+A"))
                .isEqualTo("-1 -2.5 1.50 true 10:15:01 3\n");
        assertThat(result("noon", "2026-09-05")).isEqualTo("2026-09-05T12:00:00\n");
        assertThat(result("echo", "")).isEqualTo("null\n");
        assertThat(result("echo", "-hello")).isEqualTo("-hello\n");
        assertThat(result("echo", "--", "--draft")).isEqualTo("--draft\n");
        assertThat(result("huge")).isEqualTo("10\n");
        assertThat(result("upper(echo(a b))")).isEqualTo("A B\n");
    }

    @Test
    void builtInsNeedNoProject(@TempDir Path elsewhere) {
        assertThat(new Workspace(elsewhere)
                        .run("try", "upper", "abc")
                        .succeeded()
                        .out())
                .isEqualTo("ABC\n");
    }

    @Test
    void logLinesAreNotData() {
        assertThat(project.run("try", "echo", "x")).isEqualTo(new Outcome(0, "x\n", "WARN F saw x\n"));
        assertThat(result("parse", "7", "--json")).startsWith("{\"result\":7,\"type\":\"int\",");
    }

    @Test
    void aFailureSaysWhatToDo() {
        assertThat(project.run("try", "noon", "05/09/2026").refused().err()).contains("LocalDate", "2026-09-05");
        assertThat(project.run("try", "parse", "x").refused().err())
                .contains("NumberFormatException", "F.java:5", "\"x\"");
        assertThat(project.run("try", "parse", "x", "--json").refused().out()).startsWith("{\"error\":");
        assertThat(project.run("try", "ecko", "x").refused().err()).contains("did you mean echo?");
        assertThat(project.run("try", "sly").refused().out()).isEmpty();
    }

    @Test
    void theDraftIsUsedOnlyWhenAskedFor() {
        assertThat(project.run("try", "later").refused().err()).contains("not in the installed version 1", "--draft");
        assertThat(result("later", "--draft")).isEqualTo("new\n");
    }

    @Test
    void listsTheFunctionsThatFitAColumn() {
        project.write("entities/t.yaml", "source: {key: [id]}\ntarget: {columns: {n: bigint}}");
        assertThat(project.run("functions").succeeded().out())
                .contains("Custom, from version 1", "Joins them", "mask_email(");
        assertThat(project.run("functions", "--for", "t", "n").succeeded().out())
                .contains("parse(String v) -> int", "length(")
                .doesNotContain("echo(", "huge(");
        assertThat(project.run("functions", "--for", "t", "id").succeeded().out())
                .contains("hash_sha256(")
                .doesNotContain("parse(");
        assertThat(project.run("functions", "echo", "--for", "t", "n").refused().err())
                .contains("returns String", "bigint");
        assertThat(project.run("functions", "noon", "--json").succeeded().out())
                .contains("\"parameters\":[\"LocalDate day\"]");
    }
}
