package dev.gsfn.format.dms;

import static java.util.Objects.requireNonNullElse;

import dev.gsfn.format.common.HiddenValues;
import dev.gsfn.json.Edit;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.Member;
import dev.gsfn.row.Change;
import dev.gsfn.row.Column;
import dev.gsfn.row.Keys;
import dev.gsfn.row.PlainText;
import dev.gsfn.row.Row;
import java.util.StringJoiner;

/** The metadata's copy of the partition key, such as {@code shop.orders.7}. It belongs to one thread. */
final class PartitionKey {
    private static final Member TYPE = new Member("partition-key-type");
    private static final Member VALUE = new Member("partition-key-value");

    private final Keys keys = new Keys();

    /** Makes it again from a key that was changed, and removes it if it holds any other value that was hidden. */
    void edit(JsonObject metadata, Change source, Change result, Edit edit) {
        String copy = metadata.text(VALUE);
        if (copy == null || copy.equals(source.table().toString())) {
            return;
        }
        String table = source.table() + ".";
        boolean namesTable = copy.startsWith(table);
        Row key = "primary-key".equals(metadata.text(TYPE)) ? keys.current(result) : null;
        if (key == null) {
            String values = "." + copy.substring(namesTable ? table.length() : 0) + ".";
            if (HiddenValues.anyIn(text -> values.contains("." + text + "."), source, result)) {
                edit.clear(VALUE);
            }
        } else if (key.shape().columns().stream().anyMatch(Column::isComputed)) {
            StringJoiner values = new StringJoiner(".", namesTable ? result.table() + "." : "", "");
            for (int index = 0; index < key.size(); index++) {
                values.add(PlainText.format(requireNonNullElse(key.wire(index), "")));
            }
            edit.setText(VALUE, values.toString());
        }
    }
}
