package dev.gsfn.engine;

import static dev.gsfn.replay.Trial.debezium;
import static dev.gsfn.replay.Trial.insert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gsfn.replay.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;

class BindingsTest {
    private static final String UNSENT = "'__debezium_unavailable_value'";
    private static final String BOTH = "source: {key: [id]}\nbindings:\n  both: concat(rev, body)";

    @Test
    void bindingsReadSourceNamesAndNeverEachOther() {
        assertThat(Trial.of("bindings: {a: upper(a), c: a, d: upper(b)}\nrename: {b: e}")
                        .after(insert("{'a':'x','b':'y'}")))
                .isEqualTo("{'a':'X','e':'y','c':'x','d':'Y'}");
    }

    @Test
    void aLoneFixedValueTakesTheDeclaredType() {
        assertThat(Trial.of("target: {columns: {n: int}}\nbindings: {n: '7', region: 'EU'}")
                        .after(insert("{'id':1}")))
                .isEqualTo("{'id':1,'n':7,'region':'EU'}");
    }

    @Test
    void anUnsentValueIsTakenFromThePreviousImage() {
        assertThat(Trial.of(BOTH)
                        .after(debezium("u", "{'id':1,'rev':1,'body':'x'}", "{'id':1,'rev':2,'body':" + UNSENT + "}")))
                .isEqualTo("{'id':1,'rev':2,'body':'x','both':'2x'}");
    }

    @Test
    void butNotFromAFiller() {
        assertThat(Trial.of(BOTH)
                        .failure(debezium("u", "{'id':1,'rev':0,'body':''}", "{'id':1,'rev':0,'body':" + UNSENT + "}")))
                .contains("body", "REPLICA IDENTITY FULL");
    }

    @Test
    void anUnsentValueIsNotNeededBesideOnesThatCannotHaveChanged() {
        assertThat(Trial.of("source: {key: [id], immutable: [rev]}\nbindings:\n  all: concat(id, rev, body)")
                        .after(debezium("u", null, "{'id':1,'rev':2,'body':" + UNSENT + "}")))
                .isEqualTo("{'id':1,'rev':2}");
    }

    @Test
    void anInsertNeedsEveryValueThatGoesOut() {
        String event = insert("{'id':1,'body':" + UNSENT + "}");
        assertThat(Trial.of("").failure(event)).contains("body", "REPLICA IDENTITY FULL");
        assertThat(Trial.of("skip: [body]").after(event)).isEqualTo("{'id':1}");
    }

    @Test
    void aPlaceholderStaysOnlyWhileItsColumnKeepsItsType() {
        String bytes = "'X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ=='";
        String after = "{'a':" + UNSENT + ",'b':" + UNSENT + ",'c':" + bytes + ",'d':[" + UNSENT + "]}";
        assertThat(Trial.of("bindings: {a: upper(a), b: length(b), c: upper(c)}")
                        .run(debezium("u", null, after)))
                .containsExactly(debezium("u", null, "{'a':" + UNSENT + ",'d':[" + UNSENT + "]}"));
    }

    @Test
    void anUpdateComputesABindingOnceIfItsInputsStay() {
        Trial trial = Trial.of("bindings: {x: note(a), y: note(b)}")
                .functions(
                        "@GsFunction public static String note(String v) { GsLog.logger(\"F\").info(v); return v + '!'; }");
        assertThat(trial.after(debezium("u", "{'a':'same','b':'old'}", "{'a':'same','b':'new'}")))
                .isEqualTo("{'a':'same','b':'new','x':'same!','y':'new!'}");
        assertThat(trial.logs()).containsExactly("same", "old", "new");
    }

    @Test
    void butTwiceIfAnyCodeKeepsState() {
        Trial trial = Trial.of("bindings: {n: next(a)}")
                .functions("static int n; @GsFunction public static int next(String v) { return ++n; }");
        assertThat(trial.after(debezium("u", "{'a':'x'}", "{'a':'x'}"))).isEqualTo("{'a':'x','n':2}");
    }

    @Test
    void aDeleteThatNamesNoRowFails() {
        assertThat(Trial.of("").failure(debezium("d", null, null))).contains("names no row");
        assertThat(Trial.of("").run("{'id':1}\t" + debezium("d", null, null))).hasSize(1);
    }

    @Test
    void nothingIsAddedToAKeyOnlyDelete() {
        assertThat(Trial.of(BOTH).run(debezium("d", "{'id':1}", null)))
                .containsExactly(debezium("d", "{'id':1}", null));
    }

    @Test
    void aPseudonymChangesTheKeyEverywhere() {
        List<String> output = Trial.of("bindings:\n  id: hmac_sha256(id, secret('PEPPER'))")
                .run(
                        "{'id':'OLD'}\t" + debezium("d", "{'id':'OLD'}", null),
                        "{'id':'OLD'}\tnull",
                        "__debezium.oldkey:{'id':'OLD'}\t{'id':'NEW'}\t" + insert("{'id':'NEW'}"));
        String old = output.get(1).substring(0, output.get(1).indexOf('\t'));
        assertThat(old).matches("\\{'id':'[0-9a-f]{64}'}");
        assertThat(output.get(0)).isEqualTo(old + "\t" + debezium("d", old, null));
        assertThat(output.get(2)).startsWith("__debezium.oldkey:" + old + "\t").doesNotContain("NEW");
    }

    @Test
    void aKeyThatCannotBeReadDoesNotGoOutBesideItsPseudonym() {
        String event = "OLD\t" + insert("{'id':'OLD','name':'x'}");
        assertThat(Trial.of("source: {key: [id]}\nbindings: {id: hash_sha256(id)}")
                        .failure(event))
                .contains("not a JSON object")
                .doesNotContain("OLD");
        assertThat(Trial.of("source: {key: [id]}\nskip: [name]").run(event))
                .containsExactly("OLD\t" + insert("{'id':'OLD'}"));
    }

    @Test
    void anExceptionsMessageNamesColumnsInThePlaceOfValues() {
        Trial trial = Trial.of("bindings: {n: check(card)}").functions("""
                @GsFunction public static int check(String card) {
                    throw new IllegalStateException("bad card " + card.toUpperCase() + " ending " + card.substring(14) + " at step 12");
                }""");
        assertThat(trial.failure(insert("{'id':1,'card':'visa 4111 1111 9876'}")))
                .contains(
                        "in:1",
                        "entity t",
                        "column n",
                        "check",
                        "IllegalStateException",
                        "bad card <card> ending  <card> at step 12")
                .doesNotContain("9876");
    }

    @Test
    void nothingIsAddedToADeleteOfOneColumnThoughTheKeyIsNotKnown() {
        String delete = Trial.debezium("d", "{'id':1}", null);
        assertThat(Trial.of("bindings: {b: upper(a)}").run(delete)).containsExactly(delete);
    }
}
