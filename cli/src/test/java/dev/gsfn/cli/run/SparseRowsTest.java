package dev.gsfn.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Outcome;
import dev.gsfn.cli.Workspace;
import dev.gsfn.json.SparseLayouts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A row with a shape of its own takes a short cut through the rules, which must not show. */
class SparseRowsTest {
    private static final int ROWS = 300;
    private static final int REPEATS = SparseLayouts.SIGHTINGS_TO_CACHE;
    private static final List<String> COLUMNS = List.of(
            "email",
            "ssn",
            "api_secret",
            "Region",
            "firstName",
            "profile",
            "a",
            "b",
            "c",
            "d",
            "e",
            "f",
            "g",
            "h",
            "i",
            "j",
            "k");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bindings: {email: mask_email(email), added: \"concat(a, b)\"}\nskip: [ssn]",
                "skip: ['*_secret', profile.phone]\nnames: snake\nrename: {c: z}\nbindings: {'*mail': mask($)}",
                "mapping: {id: id, email: mail, d: d}",
                "where: greater(a, 2)\ndeletes: {mark: gone}\nupdates: changed",
                "target: {columns: {b: text}}\nskip: [a]\nbindings: {a: to_text(c)}"
            })
    void givesWhatTheSameRowGivesOnceItsShapeIsKnown(String rules, @TempDir Path folder) {
        Workspace project = Workspace.project(folder)
                .write("entities/t.yaml", "source: {key: [id], columns: {e: 'decimal(5,2)'}}\n" + rules + "\n");
        List<String> events = events();
        project.write("once.jsonl", String.join("", events));
        project.write(
                "repeated.jsonl",
                String.join(
                        "", events.stream().map(event -> event.repeat(REPEATS)).toList()));
        for (String format : List.of("--from=dms", "--to=plain")) {
            List<String> once = run(project, "once.jsonl", format);
            List<String> repeated = run(project, "repeated.jsonl", format);

            assertThat(once).hasSizeGreaterThan(ROWS / 3);
            assertThat(repeated)
                    .isEqualTo(IntStream.range(0, REPEATS * once.size())
                            .mapToObj(line -> once.get(line / REPEATS))
                            .toList());
        }
    }

    private static List<String> run(Workspace project, String input, String format) {
        Outcome outcome = project.run("run", input, format, "--on-error", "continue", "--dead-letter", "letters");
        assertThat(outcome.out()).as(outcome.err()).isNotEmpty();
        return outcome.out().lines().toList();
    }

    /** The first row has every column. Later, some have one that is new, which may be a hidden one under another name. */
    private static List<String> events() {
        Random random = new Random(1);
        List<String> events = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            StringJoiner data = new StringJoiner(",").add("\"id\":" + row);
            for (String column : COLUMNS) {
                if (row == 0 || random.nextInt(3) > 0) {
                    data.add("\"" + column + "\":" + valueOf(column, random));
                }
            }
            if (row > ROWS / 2 && random.nextInt(10) == 0) {
                data.add(List.of("\"tax_id\":1", "\"emaill\":\"x\"", "\"first_name\":\"y\"")
                        .get(random.nextInt(3)));
            }
            events.add("{\"data\":{" + data + "},\"metadata\":{\"record-type\":\"data\",\"operation\":\""
                    + List.of("insert", "update", "update", "delete").get(row % 4)
                    + "\",\"schema-name\":\"s\",\"table-name\":\"t\"}}\n");
        }
        return events;
    }

    private static String valueOf(String column, Random random) {
        return switch (column) {
            case "email" -> "\"ann" + random.nextInt(9) + "@example.com\"";
            case "profile" -> "{\"phone\":1,\"city\":2}";
            default -> String.valueOf(random.nextInt(9));
        };
    }
}
