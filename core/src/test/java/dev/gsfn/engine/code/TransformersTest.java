package dev.gsfn.engine.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformersTest {
    private static final String KEYED = "source: {key: [id]}\n";
    private static final String IMPORTS =
            "import org.apache.ignite.table.Tuple; import org.gridgain.dr.conversion.*; import org.jetbrains.annotations.Nullable;\n";

    @TempDir
    Path folder;

    private UdfProject transformer(String settings) {
        return UdfProject.in(folder)
                .entity(KEYED + "transformer: {transform: shout" + settings + "}")
                .functions("""
                static String mark = "";
                @GsFunction public static void start(Map<String, String> properties) { mark += properties.get("mark"); }
                @GsFunction public static ROW shout(ROW row, Map<String, String> properties) {
                    row.put("name", ((String) row.get("name")).substring(1) + mark);
                    return row;
                }""");
    }

    private UdfProject entries(String code) {
        return UdfProject.in(folder).entity(KEYED + "entry_transformer: E.java").file("udfs/E.java", IMPORTS + code);
    }

    @Test
    void aTransformerGetsBothImagesAndOneItFailsOnIsCutToTheKey() {
        assertThat(transformer(", on_init: start, properties: {mark: '!'}, columns: [name, id]")
                        .run(
                                "'op':'update','before':{'id':1,'name':'ab','x':1},'after':{'id':1,'name':'cd','x':1}",
                                "'op':'update','before':{'id':1,'name':'','x':1},'after':{'id':1,'name':'ef','x':1}",
                                "'op':'delete','before':{'id':1,'name':'','x':1}"))
                .containsExactly(
                        "'op':'update','before':{'name':'b!','id':1},'after':{'name':'d!','id':1}",
                        "'op':'update','before':{'id':1},'after':{'name':'f!','id':1}",
                        "'op':'delete','before':{'id':1}");
    }

    @Test
    void columnsMustKeepTheKeyAndBeSpelledRight() {
        String insert = "'op':'insert','after':{'id':1,'name':'ab','colour':1}";
        assertThatThrownBy(() -> transformer(", columns: [name]").run(insert)).hasMessageContaining("key column");
        assertThatThrownBy(() -> transformer(", columns: [id, color]").run(insert))
                .hasMessageContaining("but has colour");
    }

    @Test
    void itsFunctionsAreCheckedBeforeAnyRow() {
        assertThatThrownBy(() -> transformer(", on_init: strat").compile())
                .hasMessageContainingAll("entities/t.yaml:2", "did you mean start?");
        assertThatThrownBy(() -> transformer(", on_init: shout").compile()).hasMessageContaining("must have the form");
    }

    @Test
    void anEntryTransformerSplitsKeyFromValueAndMovesEntries() {
        UdfProject project = entries("""
                class AsText implements EntryTransformer {
                    @Override public Result transform(BinaryObjectReader key, @Nullable BinaryObjectReader value) {
                        if (value != null && !"t".equals(value.typeName())) return Result.skip();
                        return value == null ? Result.remove(text(key)) : Result.upsert(text(key), text(value));
                    }
                    private static Tuple text(BinaryObjectReader reader) {
                        Tuple tuple = Tuple.create();
                        for (String name : reader.fieldNames()) tuple.set(name, String.valueOf(reader.readField(name)));
                        return tuple;
                    }
                }""");
        assertThat(project.run(
                        "'op':'update','before':{'id':1,'n':1},'after':{'id':2,'n':1}",
                        "'op':'delete','before':{'id':2,'n':1}"))
                .containsExactly(
                        "'op':'update','before':{'id':'1'},'after':{'id':'2','n':'1'}",
                        "'op':'delete','before':{'id':'2'}");
        assertThat(project.entity(KEYED + "entry_transformer: E.java\nwhere: equals(n, 1)")
                        .run("'op':'update','after':{'id':2,'n':0}"))
                .containsExactly("'op':'delete','before':{'id':'2'}");
    }

    private UdfProject scalars() {
        return entries("""
                class E implements EntryTransformer {
                    public Result transform(BinaryObjectReader key, BinaryObjectReader value) {
                        Tuple id = Tuple.create().set("id", key.readField("_key"));
                        return value == null ? Result.remove(id) : Result.upsert(id, Tuple.create().set("v", value.readField("_val")));
                    }
                }""").entity("entry_transformer: E.java");
    }

    @Test
    void scalarsInAPlainEventAreKeyAndVal() {
        String insert = "'op':'insert','key':7,'after':'x'";
        assertThat(scalars().run(insert, "'op':'update','key':'a','before':1,'after':2", "'op':'delete','key':7"))
                .containsExactly(
                        "'op':'insert','after':{'id':7,'v':'x'}",
                        "'op':'update','before':{'id':'a'},'after':{'id':'a','v':2}",
                        "'op':'delete','before':{'id':7}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            7\t%s                                        | {'id':7}\t%s
            'abc'\t%s                                    | {'id':'abc'}\t%s
            Offset:3\tabc\t%s                            | Offset:3\t{'id':'abc'}\t%s
            {'schema':{'type':'int64'},'payload':7}\t%s  | {'id':7}\t%s
            {'key':7,'value':%s}                         | {'key':{'id':7},'value':%s}
            """)
    void aScalarMessageKeyIsKey(String in, String out) {
        String id = out.replaceFirst(".*?(\\{'id':[^}]*}).*", "$1");
        String delete = "{'op':'d','source':{'table':'t'},'before':%s,'after':null}";
        assertThat(scalars().replay(in.formatted(delete.formatted("null")) + "\n" + in.formatted("null")))
                .containsExactly(out.formatted(delete.formatted(id)), out.formatted("null"));
    }

    @Test
    void aFactoryIsAskedOnce() {
        UdfProject project = entries("""
                public class E implements EntryTransformerFactory {
                    public EntryTransformer create() {
                        int[] count = {0};
                        return (key, value) -> Result.upsert(Tuple.create().set("id", key.readField("id")), Tuple.create().set("n", ++count[0]));
                    }
                }""");
        assertThat(project.run("'op':'insert','after':{'id':7}", "'op':'snapshot','after':{'id':8}"))
                .containsExactly("'op':'insert','after':{'id':7,'n':1}", "'op':'snapshot','after':{'id':8,'n':2}");
        assertThat(project.compile().stateFields()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({"transformer, products", "entry-transformer, carts"})
    void theSamplesGiveTheirExpectedEvents(String sample, String test) throws IOException {
        UdfProject.checkSample(folder, sample, test);
    }

    @Test
    void aScalarKeyOrValueIsOneField() {
        UdfProject project = entries("""
                public class E implements EntryTransformer {
                    public Result transform(BinaryObjectReader key, BinaryObjectReader value) {
                        Tuple id = Tuple.create().set("id", key.readField("_key"));
                        return value == null ? Result.remove(id) : Result.upsert(id, Tuple.create().set("v", value.readField("_val")));
                    }
                }""").entity("entry_transformer: E.java");
        assertThat(project.run("'op':'insert','key':7,'after':'a'", "'op':'delete','key':7"))
                .containsExactly("'op':'insert','after':{'id':7,'v':'a'}", "'op':'delete','before':{'id':7}");
    }
}
