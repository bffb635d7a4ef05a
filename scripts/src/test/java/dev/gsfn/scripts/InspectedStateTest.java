package dev.gsfn.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.config.SourceFile;
import dev.gsfn.scripts.javascript.JavaScript;
import dev.gsfn.scripts.python.Python;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What Kafka Connect refuses in a script, and what it lets run. */
class InspectedStateTest {
    private static List<Integer> linesWithState(ScriptLanguage language, String script) {
        return language.load(new SourceFile("udfs/a" + language.suffix(), script), List.of()).inspectedState().stream()
                .map(problem -> (int) problem.location().line())
                .distinct()
                .sorted()
                .toList();
    }

    private static void assertMarkedLinesHaveState(ScriptLanguage language, String script) {
        List<String> lines = script.lines().toList();
        assertThat(linesWithState(language, script))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, lines.size())
                        .filter(line -> lines.get(line - 1).endsWith(" state"))
                        .boxed()
                        .toList());
    }

    @Test
    void javaScript() {
        assertMarkedLinesHaveState(new JavaScript(), """
                const LIMIT = 2 * 50, WORD = /\\w+/, SPACES = /\\s/g;
                const RATES = {eu: 0.22, us: -1}, SECRET = new Set(['ssn']), NAMES = new Map([['a', 'b']]), seen = [];
                let count = 0;
                const next = (() => { let n = 0; return () => n++; })(); // state
                const nested = {list: []}; // state
                class Box { constructor(value) { this.value = value; } }
                function onInsert(row, {extra} = {}, ...rest) {
                  let total = 0;
                  const [first, second] = [1, 2], own = [];
                  for (const name of SECRET) { delete row[name]; total++; own.push(name); }
                  Object.keys(RATES).forEach(key => { total += RATES[key]; });
                  row.rate = row.region in RATES && !SECRET.has('x') && WORD.test(NAMES.get('a'));
                  row.name = row.name.replace(SPACES, '');
                  row.n = ++count; // state
                  seen.push(row.id); // state
                  RATES[row.region] = 1; // state
                  Object.assign(RATES, row); // state
                  undeclared = row; // state
                  [count, total] = [1, 2]; // state
                  onInsert.last = row; // state
                  this.last = row; // state
                  SPACES.test(row.name); // state
                  return {...RATES, ...row};
                }
                """);
    }

    @Test
    void python() {
        assertMarkedLinesHaveState(new Python(), """
                import itertools, re
                from decimal import Decimal
                LIMIT, WORD = 2 * 50, re.compile("a+", re.I)
                RATES = {"eu": Decimal("0.22"), "us": -1}
                seen = []
                count = 0
                ids = itertools.count()  # state
                nested = {"list": []}  # state
                class Box:
                    size = 1
                    shared = []  # state
                    def __init__(self, value):
                        self.value = value
                def remember(row, rows=[]):  # state
                    return rows
                @remember  # state
                def on_insert(row, limit=LIMIT):
                    own = [name for name in RATES if name in RATES]
                    own.append(len(RATES))
                    row["rate"] = RATES.get(row["region"], RATES["eu"])
                    global count  # state
                    seen.append(row["id"])  # state
                    RATES[row["region"]] = 1  # state
                    remember(row, seen)  # state
                    on_insert.last = row  # state
                    return row
                """);
    }
}
