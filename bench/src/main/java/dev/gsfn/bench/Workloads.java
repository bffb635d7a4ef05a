package dev.gsfn.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.gsfn.bench.events.Debezium;
import dev.gsfn.bench.events.OddRows;
import dev.gsfn.bench.events.OtherFormat;
import dev.gsfn.bench.events.SparseDms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every shape of input and of use that the benchmark times. The first is the race's, which the others are held to. */
final class Workloads {
    private static final String ENTITY = "entities/orders.yaml";
    private static final String FUNCTIONS = "functions/Orders.java";
    private static final String LOCK = """
            public.orders:
              amount: copied
              customer_id: copied
              customer_name: copied
              discount: copied
              email: masked
              id: copied
              internal_flag: skipped
              notes: skipped
              order_date: copied
              order_time: copied
              quantity: copied
              status: copied
            """;
    private static final String PATHS = """
            skip: [profile.ssn]
            bindings:
              profile.phones[*].number: mask($, 2)
              mails[*]: mask_email($)
            """;
    private static final ObjectMapper JSON = new ObjectMapper();

    private Workloads() {}

    static List<Workload> all(Path orders) throws IOException {
        List<Workload> all = new ArrayList<>(rows(Files.readString(orders.resolve(ENTITY))));
        all.addAll(formats());
        all.addAll(framings());
        all.addAll(code(Files.readString(orders.resolve(FUNCTIONS))));
        return all;
    }

    private static List<Workload> rows(String entity) {
        Map<String, String> odd = Map.of(ENTITY, OddRows.ENTITY);
        return List.of(
                Workload.orders("The race's job, no schema"),
                Workload.orders("The same job in `defaults`, with a lock")
                        .with(Map.of(ENTITY, "", "gsfn.yaml", "defaults:\n" + entity.indent(2), "columns.lock", LOCK)),
                Workload.of("Paths into JSON text and an array", OddRows.NESTED::events)
                        .with(Map.of(ENTITY, PATHS)),
                Workload.orders("200 tables with schemas and keys", Debezium.MANY_TABLES)
                        .with(Map.of(ENTITY, entity.replace("source:\n", "source:\n  table: orders_*\n"))),
                Workload.of("500 columns", OddRows.WIDE::events).with(odd),
                Workload.of("1 MB values", OddRows.HUGE::events).with(odd),
                Workload.of("Escapes and non-ASCII", OddRows.ESCAPED::events).with(odd),
                Workload.of("Sparse rows, 4,096 shapes", OddRows.SPARSE::events).with(odd),
                Workload.of("Sparse DMS rows, some 20,000 shapes", SparseDms::events)
                        .with(Map.of(ENTITY, SparseDms.ENTITY)),
                Workload.of("Long escaped text, rewritten", OddRows.LONG_ESCAPED::events)
                        .with(Map.of(ENTITY, "bindings: {body: \"replace(body, 'id', 'key')\"}\n")));
    }

    private static List<Workload> formats() {
        return List.of(
                Workload.orders("Flattened Debezium", OtherFormat.FLATTENED),
                Workload.orders("Canal", OtherFormat.CANAL),
                Workload.orders("Maxwell", OtherFormat.MAXWELL),
                Workload.orders("GoldenGate", OtherFormat.OGG),
                Workload.orders("wal2json 1", OtherFormat.WAL2JSON_1),
                Workload.orders("wal2json 2", OtherFormat.WAL2JSON_2),
                Workload.orders("DMS", OtherFormat.DMS),
                Workload.orders("`plain`", OtherFormat.PLAIN),
                Workload.orders("`rows`", OtherFormat.ROWS).options("--from rows --table orders"),
                Workload.orders("`--to plain`").options("--to plain"));
    }

    private static List<Workload> framings() {
        return List.of(
                Workload.orders("Keys and tombstones", Debezium.KEYED),
                Workload.orders(
                        "Console prefixes",
                        Debezium.BARE.andThen(
                                value -> "CreateTime:1735689600000\tPartition:0\tOffset:4\tnull\t" + value)),
                Workload.orders(
                        "`{key, value}` objects",
                        Debezium.BARE.andThen(value -> "{\"key\":null,\"value\":" + value + ",\"offset\":4}")),
                Workload.orders(
                        "`kcat -J`",
                        Debezium.BARE.andThen(
                                value -> "{\"topic\":\"orders\",\"partition\":0,\"offset\":4,\"key\":null,\"payload\":"
                                        + new TextNode(value) + "}")),
                Workload.orders("Concatenated").savedBy("tr -d '\\n' < \"$0\" > \"$1\""),
                Workload.orders("One array")
                        .savedBy("{ echo '['; tr '\\n' , < \"$0\" | head -c -1; echo ']'; } > \"$1\""),
                Workload.orders("Pretty-printed", Debezium.BARE.andThen(Workloads::pretty))
                        .sized(400),
                Workload.orders("gzip").savedBy("gzip -1 < \"$0\" > \"$1\"").sized(200),
                Workload.orders("zstd").savedBy("zstd -q < \"$0\" > \"$1\"").sized(400),
                Workload.orders("10,000 files").savedBy("mkdir \"$1\" && split -e -a 4 -n l/10000 \"$0\" \"$1\"/"),
                Workload.orders("A pipe in and out").runBy("cat $in | \"$@\" run | cat > \"$out\""));
    }

    private static List<Workload> code(String functions) {
        String subtraction = "return amount.subtract(discount);";
        return List.of(
                Workload.orders("Java UDF").in("udf-java"),
                Workload.orders("Kotlin UDF").in("udf-kotlin"),
                Workload.orders("JavaScript UDF").in("udf-javascript").sized(100),
                Workload.orders("Python UDF").in("udf-python").sized(100),
                Workload.orders("Stateful function")
                        .with(Map.of(
                                FUNCTIONS,
                                functions
                                        .replace(subtraction, "calls++; " + subtraction)
                                        .replace("class Orders {", "class Orders { static long calls;"))),
                Workload.orders("1% of events fail")
                        .with(failingOneIn(100, functions, subtraction))
                        .failing(),
                Workload.orders("All events fail")
                        .with(failingOneIn(1, functions, subtraction))
                        .failing()
                        .sized(50),
                Workload.orders("`diff`")
                        .runBy("sed -i s/subtract/add/ \"$3\"/" + FUNCTIONS + "; exec \"$@\" diff $in"));
    }

    private static Map<String, String> failingOneIn(int count, String functions, String statement) {
        String failure = "if (amount.unscaledValue().intValue() % " + count
                + " == 0) { throw new IllegalStateException(\"bad \" + amount); } ";
        return Map.of(FUNCTIONS, functions.replace(statement, failure + statement));
    }

    private static String pretty(String json) {
        try {
            return JSON.readTree(json).toPrettyString();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
