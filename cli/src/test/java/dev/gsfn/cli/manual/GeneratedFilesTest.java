package dev.gsfn.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.cli.Grammar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;

/** Holds man/ and completions/ to the commands. */
class GeneratedFilesTest {
    static final String REWRITE = "mvn -pl cli -am test -Dtest=GeneratedFilesTest -Dupdate";

    private static final Path MAN = Path.of("../man");
    private static final Path COMPLETIONS = Path.of("../completions");
    private static final String START = "# Generated from the commands:\n";
    private static final String END = "# End of the generated lines.\n";

    private final CommandSpec root = Grammar.whole().getCommandSpec();
    private final boolean updates = System.getProperty("update") != null;

    @Test
    void manPagesAreFresh() throws IOException {
        Map<Path, String> pages = new HashMap<>();
        addPages(root, pages);
        try (Stream<Path> saved = Files.list(MAN)) {
            saved.forEach(file -> pages.putIfAbsent(file, ""));
        }
        assertFresh(pages);
    }

    @Test
    void completionsAreFresh() throws IOException {
        assertFresh(Map.ofEntries(
                completion("gsfn.bash", (name, summary) -> "    " + name),
                completion("_gsfn", (name, summary) -> "    '" + name + ":" + summary.replace("'", "'\\''") + "'"),
                completion(
                        "gsfn.fish",
                        (name, summary) -> "complete -c gsfn -n __gsfn_is_first -a " + name + " -d '"
                                + summary.replace("'", "\\'") + "'")));
    }

    private static void addPages(CommandSpec command, Map<Path, String> pages) {
        ManPage page = new ManPage(command);
        pages.put(MAN.resolve(page.fileName()), page.text());
        Grammar.listedCommands(command).forEach(subcommand -> addPages(subcommand, pages));
    }

    private Map.Entry<Path, String> completion(String script, BiFunction<String, String, String> line)
            throws IOException {
        Path file = COMPLETIONS.resolve(script);
        String saved = Files.readString(file);
        String lines = Grammar.listedCommands(root).stream()
                .map(command -> line.apply(command.name(), ManPage.firstSentence(command)) + "\n")
                .collect(Collectors.joining());
        int end = saved.lastIndexOf('\n', saved.indexOf(END)) + 1;
        return Map.entry(file, saved.substring(0, saved.indexOf(START)) + START + lines + saved.substring(end));
    }

    /** An empty text stands for a file that must not exist. */
    private void assertFresh(Map<Path, String> texts) throws IOException {
        List<Path> stale = new ArrayList<>();
        for (Map.Entry<Path, String> fresh : texts.entrySet()) {
            Path file = fresh.getKey();
            if (updates && fresh.getValue().isEmpty()) {
                Files.delete(file);
            } else if (updates) {
                Files.writeString(file, fresh.getValue());
            } else if (!Files.exists(file) || !Files.readString(file).equals(fresh.getValue())) {
                stale.add(file);
            }
        }
        assertThat(stale).as("stale files; rewrite them with: %s", REWRITE).isEmpty();
    }
}
