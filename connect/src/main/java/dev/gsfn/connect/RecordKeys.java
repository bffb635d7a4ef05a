package dev.gsfn.connect;

import static java.util.Objects.requireNonNull;

import dev.gsfn.connect.envelope.SourceTable;
import dev.gsfn.connect.value.ConnectValues;
import dev.gsfn.connect.value.Members;
import dev.gsfn.connect.value.WireValues;
import dev.gsfn.engine.Engine;
import dev.gsfn.format.debezium.Envelope;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Change;
import dev.gsfn.row.Row;
import dev.gsfn.row.Table;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;

/** Changes a record's key, and the keys in its headers, as the rules change the row's. */
final class RecordKeys {
    private final Engine engine;

    RecordKeys(Engine engine) {
        this.engine = engine;
    }

    SchemaAndValue of(SchemaAndValue original, SourceTable table, Change change, Change result) {
        Row key = change.key();
        if (key == null) {
            return opaque(original, change.table());
        }
        Row changed = result.key() == null ? engine.key(change.table(), key) : result.key();
        return isSame(changed, key) ? original : table.writeKey(original.value(), changed);
    }

    Headers headers(ConnectRecord<?> record, SourceTable table, Table keyed) {
        if (record.headers().isEmpty()) {
            return record.headers();
        }
        Headers headers = new ConnectHeaders();
        for (Header header : record.headers()) {
            SchemaAndValue value = new SchemaAndValue(header.schema(), header.value());
            headers.add(
                    header.key(),
                    Envelope.KEY_HEADERS.contains(header.key()) ? otherKey(value, record, table, keyed) : value);
        }
        return headers;
    }

    private SchemaAndValue otherKey(SchemaAndValue header, ConnectRecord<?> record, SourceTable table, Table keyed) {
        Row own = table.readKey(record.key());
        if (own != null && isSame(engine.key(keyed, own), own)) {
            return header;
        }
        Object value = header.value();
        // A sink's usual header converter guesses types from text, and the record's own key has the true ones.
        Object typed = value instanceof Map && record.key() instanceof Struct struct
                ? ConnectValues.of(requireNonNull(WireValues.of(value, header.schema())), struct.schema())
                : value;
        Row key = table.readKey(typed);
        return key == null ? opaque(header, keyed) : table.writeKey(requireNonNull(typed), engine.key(keyed, key));
    }

    private SchemaAndValue opaque(SchemaAndValue key, Table table) {
        if (key.value() != null && !Members.hasMembers(key.value())) {
            try {
                engine.checkOpaqueKey(table);
            } catch (EventFailure hidden) {
                throw new EventFailure(
                        "the record's key, or the one in its header, is not a Struct or a Map, so it cannot be changed as the"
                                + " row is; read it with a converter such as JsonConverter, or name the key's columns under source.key and leave them alone");
            }
        }
        return key;
    }

    private static boolean isSame(Row changed, Row key) {
        for (int index = 0; index < key.size() && changed.size() == key.size(); index++) {
            if (!changed.isAsSent(index)
                    || !changed.shape()
                            .column(index)
                            .name()
                            .equals(key.shape().column(index).name())
                    || !Objects.equals(changed.cell(index), key.cell(index))) {
                return false;
            }
        }
        return changed.size() == key.size();
    }
}
