package dev.gsfn.kafka.topic;

import dev.gsfn.config.Entity;
import dev.gsfn.config.Operations;
import dev.gsfn.engine.Rules;
import dev.gsfn.format.Event;
import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Location;
import dev.gsfn.replay.input.Chunk;
import dev.gsfn.replay.input.EncodedRecords;
import dev.gsfn.replay.input.Position;
import dev.gsfn.row.Change;
import dev.gsfn.row.Op;
import dev.gsfn.row.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The records of one chunk, which are all in one format. */
final class RecordBatch implements EncodedRecords {
    private final List<TopicRecord> records = new ArrayList<>();
    private final Map<Integer, EventFailure> unreadable = new HashMap<>();
    private final Supplier<@Nullable Rules> rules;
    private @Nullable Format format;
    private long jsonSize;
    private long fetchedBytes;
    private @Nullable Position position;

    /**
     * @param rules returns null if the command applies no rules
     */
    RecordBatch(Supplier<@Nullable Rules> rules) {
        this.rules = rules;
    }

    /** Adds a record, or returns false if its format differs from the batch's. */
    boolean add(TopicRecord record, int recordBytes) {
        Format own = record.topic().format;
        if (format != null && own != null && own != format) {
            return false;
        }
        format = own == null ? format : own;
        records.add(record);
        jsonSize += record.jsonSize();
        fetchedBytes += recordBytes;
        return true;
    }

    void endAt(Position end) {
        position = end;
    }

    void putInto(Chunk chunk, String inputName) {
        chunk.begin(inputName, format == null ? Formats.DEBEZIUM : format);
        chunk.decodeLater(this, jsonSize);
        chunk.endAt(position);
    }

    int size() {
        return records.size();
    }

    boolean isFull() {
        return jsonSize >= Chunk.FULL;
    }

    long fetchedBytes() {
        return fetchedBytes;
    }

    @Override
    public void writeLines(OutlinedLines lines) {
        for (int line = 0; line < records.size(); line++) {
            int start = lines.out().size();
            try {
                lines.endLine(RecordLines.write(records.get(line), lines));
            } catch (EventFailure failure) {
                unreadable.put(line, failure);
                lines.out().setSize(start);
                lines.endLine(RecordLines.writeUnreadable(records.get(line), lines));
            }
        }
    }

    @Override
    public @Nullable EventFailure failureOf(int line) {
        return unreadable.isEmpty() ? null : unreadable.get(line);
    }

    @Override
    public void check(Event event, int line) {
        List<Change> changes = event.changes();
        for (int index = 0; index < changes.size(); index++) {
            if (changes.get(index).op() == Op.TRUNCATE) {
                checkTruncate(changes.get(index).table(), recordAt(line).topic().partitions);
            }
        }
    }

    private void checkTruncate(Table table, int partitions) {
        Rules inForce = rules.get();
        if (inForce == null || partitions == 1) {
            return;
        }
        Entity entity = inForce.entityOf(table);
        if (entity == null || entity.truncates() == Operations.Truncates.UNSTATED) {
            throw new EventFailure("the truncate of " + table + " is in one of its topic's " + partitions
                    + " partitions, so it has no sure place among the changes in the others; to go on, write `truncates: skip`"
                    + " or `truncates: pass` in " + (entity == null ? "an entity for the table" : entity.file()));
        }
    }

    @Override
    public @Nullable IntFunction<Location> locator() {
        List<TopicRecord.Place> places =
                records.stream().map(TopicRecord::place).toList();
        return places.isEmpty()
                ? null
                : line -> places.get(Math.min(line, places.size() - 1)).location();
    }

    /** An error in the last record may be reported on the line after it. */
    private TopicRecord recordAt(int line) {
        return records.get(Math.min(line, records.size() - 1));
    }
}
