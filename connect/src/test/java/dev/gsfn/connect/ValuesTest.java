package dev.gsfn.connect;

import static dev.gsfn.connect.Orders.change;
import static dev.gsfn.connect.Orders.delete;
import static dev.gsfn.connect.Orders.insert;
import static dev.gsfn.connect.Orders.part;
import static dev.gsfn.connect.Orders.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values and schemas. */
class ValuesTest {
    private static final String PLACEHOLDER = "__debezium_unavailable_value";

    @TempDir
    Path folder;

    private List<SinkRecord> through(String entity, SinkRecord... records) throws IOException {
        try (Gsfn<SinkRecord> gsfn =
                new TestProject(folder).write("entities/orders.yaml", entity).transformation()) {
            return Stream.of(records).map(gsfn::apply).toList();
        }
    }

    @Test
    void whatNoRuleTouchesIsTheVeryObjectThatCameIn() throws IOException {
        Struct row = row(1, "NEW").put("photo", ByteBuffer.wrap(new byte[] {1})).put("amount", new BigDecimal("1.50"));
        Struct after = part(through("skip: [email]\n", insert(row)).get(0), "after");
        assertThat(after.get("photo")).isSameAs(row.get("photo"));
        assertThat(after.get("amount")).isSameAs(row.get("amount"));
        assertThat(after.schema().field("status").schema()).isEqualTo(Schema.STRING_SCHEMA);
        assertThat(after.schema().field("email")).isNull();
    }

    @Test
    void aNullIsNotItsColumnsDefault() throws IOException {
        Struct after = part(
                through("bindings:\n  level: coalesce(tier, 'none')\n", insert(row(1, "NEW")))
                        .get(0),
                "after");
        assertThat(after.getWithoutDefault("tier")).isNull();
        assertThat(after.get("level")).isEqualTo("none");
    }

    @Test
    void connectsOwnLogicalTypesAreDecodedAndEncoded() throws IOException {
        Date day = Date.from(Instant.parse("1969-12-30T00:00:00Z"));
        Struct after = part(
                through(
                                "target: {columns: {twice: \"decimal(9,3)\"}}\nbindings:\n  day: day\n  text: to_text(day)\n  twice: multiply(amount, 2)\n",
                                insert(row(1, "NEW").put("day", day).put("amount", new BigDecimal("1.25"))))
                        .get(0),
                "after");
        assertThat(List.of(after.get("day"), after.get("text"), after.get("twice")))
                .containsExactly(day, "1969-12-30", new BigDecimal("2.500"));
    }

    @Test
    void theTableIsRenamedInTheSourceAloneAndItsSqlIsRemoved() throws IOException {
        SinkRecord result = through("target: {table: sales.sold}\nskip: [email]\n", insert(row(1, "NEW")))
                .get(0);
        Struct source = part(result, "source");
        assertThat(Arrays.asList(source.get("schema"), source.get("table"), source.get("query")))
                .containsExactly("sales", "sold", null);
        assertThat(result.topic()).isEqualTo("shop.public.orders");
    }

    @Test
    void aTableKeepsOneSchemaEvenIfItsFirstRowLeavesTheFilter() throws IOException {
        List<SinkRecord> results = through(
                "where: not_equals(status, 'TEST')\nbindings:\n  size: length(email)\nskip: [photo]\n",
                change("u", row(1, "NEW"), row(1, "TEST")),
                insert(row(2, "NEW")),
                change("u", null, row(2, "PAID")),
                delete(row(2, "PAID")));
        assertThat(results)
                .extracting(SinkRecord::valueSchema)
                .containsOnly(results.get(0).valueSchema());
        Struct left = part(results.get(0), "before");
        assertThat(left.schema().fields())
                .filteredOn(field -> left.get(field) != null)
                .extracting(Field::name)
                .containsExactly("id");
        assertThat(left.schema().field("id").schema().isOptional()).isFalse();
    }

    @Test
    void anUntouchedColumnKeepsItsPlaceholderOrLeavesTheSchema() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(PLACEHOLDER.getBytes(UTF_8));
        List<SinkRecord> results = through(
                "bindings:\n  email: mask_email(email)\n  size: length(email)\n  photo: photo\n",
                insert(row(1, "NEW")),
                change("u", null, row(1, "PAID").put("email", PLACEHOLDER).put("photo", bytes)),
                delete(row(1, "PAID")));
        Struct untouched = part(results.get(1), "after");
        assertThat(List.of(untouched.get("email"), untouched.get("photo"))).containsExactly(PLACEHOLDER, bytes);
        assertThat(untouched.schema().field("size")).isNull();
        assertThat(results.get(2).valueSchema()).isSameAs(results.get(0).valueSchema());
    }

    @Test
    void aNullFromAUdfAndAnImageCutToItsKeyKeepTheSchema() throws IOException {
        new TestProject(folder).write("udfs/U.java", """
                import java.util.Map;
                public class U {
                    public Map<String, Object> onInsert(Map<String, Object> row, Map<String, Object> old) {
                        boolean isNew = row.get("status").equals("NEW");
                        row.put("rank", isNew ? 1L : null);
                        row.put("status", isNew ? "new" : null);
                        return row;
                    }
                    public Map<String, Object> onUpdate(Map<String, Object> row, Map<String, Object> old) {
                        return onInsert(row, old);
                    }
                }
                """);
        List<SinkRecord> results = through(
                "udf: U.java\n",
                insert(row(1, "NEW")),
                change("u", row(1, "NEW"), row(1, "PAID")),
                delete(row(1, "PAID")));
        assertThat(results)
                .extracting(SinkRecord::valueSchema)
                .containsOnly(results.get(0).valueSchema());
        assertThat(part(results.get(1), "after").get("status")).isNull();
        assertThat(part(results.get(2), "before").get("email")).isNull();
    }

    @Test
    void withNoSchemaADecimalThatADoubleWouldRoundIsText() throws IOException {
        JsonRecords json = new JsonRecords(false);
        SinkRecord record = json.read(
                "null\t{\"op\":\"c\",\"source\":{\"table\":\"orders\"},\"after\":{\"a\":\"0.10\",\"b\":\"12345678901234567.89\"}}");
        SinkRecord result = through(
                        "source: {decimals: text}\nbindings:\n  a: to_decimal(a)\n  b: to_decimal(b)\n", record)
                .get(0);
        assertThat(json.write(result)).contains("\"a\":0.1", "\"b\":\"12345678901234567.89\"");
    }
}
