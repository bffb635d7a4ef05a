package dev.gsfn.format.rows;

import dev.gsfn.format.Codec;
import dev.gsfn.format.CodecOptions;
import dev.gsfn.format.Event;
import dev.gsfn.format.Format;
import dev.gsfn.format.Images;
import dev.gsfn.format.KeyedTables;
import dev.gsfn.format.Message;
import dev.gsfn.format.common.Dialect;
import dev.gsfn.format.common.ObjectCodec;
import dev.gsfn.format.common.OneChange;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Change;
import dev.gsfn.row.Habits;
import dev.gsfn.row.Memo;
import dev.gsfn.row.Op;
import dev.gsfn.row.Table;

/** Bare rows, each an insert into the table that {@code --table} names. */
public final class RowsFormat implements Format {
    private static final Habits HABITS = new Habits(Habits.Omitted.NOTHING, Habits.Previous.UNVOUCHED);

    @Override
    public String name() {
        return "rows";
    }

    /** Any object may be a row, so this format is only ever chosen. */
    @Override
    public boolean recognises(JsonObject value) {
        return false;
    }

    @Override
    public boolean holdsBareRows() {
        return true;
    }

    @Override
    public Codec newCodec(CodecOptions options) {
        return new RowsCodec(options);
    }

    private static final class RowsCodec extends ObjectCodec {
        private final CodecOptions options;
        private final Memo<String, KeyedTables> tables =
                new Memo<>(name -> new KeyedTables(Table.parse(name, null, null, HABITS)));

        RowsCodec(CodecOptions options) {
            super(Dialect.ISO, HABITS);
            this.options = options;
        }

        @Override
        public Event read(JsonObject value, Message message) {
            Table table = tables.get(options.requireTable()).withKey(message.key());
            Change change = new Change(Op.INSERT, table, null, null, rows.read(value), Change.Origin.UNKNOWN);
            return new OneChange(change, value, this::write);
        }

        private void write(Change result, JsonWriter out) {
            if (result.op() != Op.INSERT) {
                throw new EventFailure(
                        "the row became an event that rows cannot hold (" + result.op() + "); use --to plain");
            }
            rows.write(Images.current(result), out);
        }
    }
}
