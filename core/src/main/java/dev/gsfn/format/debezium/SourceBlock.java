package dev.gsfn.format.debezium;

import dev.gsfn.format.CodecOptions;
import dev.gsfn.format.KeyedTables;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Layout;
import dev.gsfn.json.Member;
import dev.gsfn.json.SpanMemo;
import dev.gsfn.json.Splice;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code source} of an envelope, which names the table and may hold a copy of the SQL statement. */
final class SourceBlock {
    private static final Member CONNECTOR = new Member("connector");
    private static final Member DATABASE = new Member("db");
    private static final Member SCHEMA = new Member("schema");
    private static final Member TABLE = new Member("table");
    private static final Member COLLECTION = new Member("collection");
    private static final List<Member> STATEMENTS = List.of(new Member("query"), new Member("redo_sql"));

    private final CodecOptions options;
    private final SpanMemo<KeyedTables> tables = new SpanMemo<>();
    private final Memo<Layout, Boolean> holdsSql =
            new Memo<>(layout -> layout.indexOf(STATEMENTS.get(0)) >= 0 || layout.indexOf(STATEMENTS.get(1)) >= 0);
    private @Nullable KeyedTables unnamed;

    SourceBlock(CodecOptions options) {
        this.options = options;
    }

    KeyedTables tableOf(@Nullable JsonObject source) {
        if (source == null) {
            if (unnamed == null) {
                unnamed = new KeyedTables(Table.parse(options.requireTable(), null, null, Envelope.HABITS));
            }
            return unnamed;
        }
        return tables.with(source, CONNECTOR)
                .with(source, DATABASE)
                .with(source, SCHEMA)
                .with(source, nameMember(source))
                .get(() -> new KeyedTables(read(source)));
    }

    private static Member nameMember(JsonObject source) {
        return source.has(TABLE) || !source.has(COLLECTION) ? TABLE : COLLECTION;
    }

    private Table read(JsonObject source) {
        String name = part(source, nameMember(source));
        String connector = source.text(CONNECTOR);
        return name == null
                ? Table.parse(options.requireTable(), null, connector, Envelope.HABITS)
                : new Table(part(source, DATABASE), part(source, SCHEMA), name, null, connector, Envelope.HABITS);
    }

    private static @Nullable String part(JsonObject source, Member member) {
        String part = source.text(member);
        return part == null || part.isEmpty() ? null : part;
    }

    boolean mustRemoveSql(JsonObject source) {
        return options.removesSql() && holdsSql.get(source.layout());
    }

    /** Writes the block with any SQL removed, and under the table's new name if it has one. */
    void write(JsonObject source, @Nullable Table renamed, JsonWriter out) {
        Map<Member, @Nullable String> replacements = new LinkedHashMap<>();
        if (renamed != null) {
            replacements.put(DATABASE, renamed.database());
            replacements.put(SCHEMA, renamed.schema());
            replacements.put(nameMember(source), renamed.name());
            replacements.values().removeIf(Objects::isNull);
        }
        for (Member statement : STATEMENTS) {
            if (options.removesSql() && source.has(statement)) {
                replacements.put(statement, null);
            }
        }
        Splice.withTexts(source, replacements, out);
    }
}
