package dev.gsfn.replay.input;

import static java.util.Objects.requireNonNull;

import dev.gsfn.format.Codec;
import dev.gsfn.format.CodecOptions;
import dev.gsfn.format.Event;
import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.format.Frame;
import dev.gsfn.format.Message;
import dev.gsfn.format.ScalarEntries;
import dev.gsfn.format.TransactionMark;
import dev.gsfn.format.framing.RecordReader;
import dev.gsfn.format.framing.UnreadableRecord;
import dev.gsfn.json.JsonObject;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.BoundedCache;
import dev.gsfn.row.Table;
import org.jspecify.annotations.Nullable;

/** Goes through the events of a chunk. It belongs to one thread, and keeps what it learns from chunk to chunk. */
public final class EventCursor {
    private final RecordReader records = new RecordReader();
    private final CodecOptions options;
    private final BoundedCache<Format, Codec> codecs;
    private final BoundedCache<Frame.Reading, Codec> recordedCodecs = new BoundedCache<>(this::codecFor);
    private final ScalarEntries scalars = new ScalarEntries();
    private Chunk chunk = new Chunk();
    private @Nullable Message original;
    private @Nullable Message message;

    public EventCursor(CodecOptions options) {
        this.options = options;
        this.codecs = new BoundedCache<>(format -> format.newCodec(options));
    }

    public void open(Chunk next) {
        chunk = next;
        next.decode();
        records.open(next.bytes, next.length, next.inArray, next.format.holdsBareRows());
    }

    /** Moves to the next event, if there is one. Call {@link #read} before moving again. */
    public boolean advance() {
        message = null;
        boolean more = records.advance();
        chunk.endsAfter(records.line());
        return more;
    }

    /** The current event, or an {@code EventFailure} after which the cursor can go on. */
    public Event read() {
        Message read = records.read(chunk.records == null ? null : chunk.decoded);
        EncodedRecords encoded = chunk.records;
        if (encoded == null) {
            return eventOf(read);
        }
        EventFailure unreadable = encoded.failureOf(line());
        if (unreadable != null) {
            throw unreadable;
        }
        Event event = eventOf(read);
        encoded.check(event, line());
        return event;
    }

    private Event eventOf(Message read) {
        message = read;
        original = read;
        JsonObject value = read.value();
        if (value == null) {
            return Event.TOMBSTONE;
        }
        Event event = codec().read(value, read);
        boolean hasNewKey = !event.changes().isEmpty()
                && readScalarKey(event.changes().get(0).table());
        return hasNewKey ? codec().read(value, message()) : event;
    }

    /** Makes a row of the message's key, if that is a scalar and the table takes it so. */
    public boolean readScalarKey(Table table) {
        Message read = message();
        String scalar = ScalarEntries.keyOf(read);
        if (scalar == null || !options.takesScalars().test(table)) {
            return false;
        }
        message = new Message(scalars.row(ScalarEntries.KEY, scalar), read.value(), read.frame());
        return true;
    }

    /** The message that {@link #read} read. */
    public Message message() {
        return requireNonNull(message);
    }

    /** The current record's {@link Message#keyText}. */
    public String keyText() {
        return requireNonNull(original).keyText();
    }

    /** The same for any record that has a key, even if its value is damaged; otherwise null. */
    public @Nullable String readableKey() {
        if (message == null) {
            return UnreadableRecord.keyText(chunk.bytes, start(), end());
        }
        return requireNonNull(original).hasKey() ? keyText() : null;
    }

    /** What the current record says about its transaction, also if its event failed. */
    public TransactionMark transactionMark() {
        JsonObject value = message == null ? null : message.value();
        return value == null ? TransactionMark.NONE : chunk.format.transactionMark(value);
    }

    public CodecOptions options() {
        return options;
    }

    public Codec codec() {
        Frame.Reading recorded = recorded();
        return recorded == null ? codecs.get(chunk.format) : recordedCodecs.get(recorded);
    }

    /** The format and the table with which the current event is read. */
    public Frame.Reading reading() {
        Frame.Reading recorded = recorded();
        return recorded == null
                ? new Frame.Reading(chunk.format.name(), options.table())
                : new Frame.Reading(recorded.format(), tableFor(recorded));
    }

    /** This run's --table takes precedence over the table that a dead letter was first read with. */
    private @Nullable String tableFor(Frame.Reading recorded) {
        return options.table() == null ? recorded.table() : options.table();
    }

    private Frame.@Nullable Reading recorded() {
        return message == null ? null : message.frame().reading();
    }

    private Codec codecFor(Frame.Reading reading) {
        Format format = Formats.named(reading.format());
        if (format == null) {
            throw new EventFailure(
                    "the dead letter's format, " + reading.format() + ", is not one that this gsfn reads");
        }
        return format.newCodec(options.withTable(tableFor(reading)));
    }

    Chunk chunk() {
        return chunk;
    }

    /** For {@link Chunk#locate}. */
    public int line() {
        return records.line();
    }

    public int start() {
        return records.start();
    }

    public int end() {
        return records.end();
    }
}
