package dev.gsfn.replay.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gsfn.format.Codec;
import dev.gsfn.format.CodecOptions;
import dev.gsfn.format.Event;
import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.format.Frame;
import dev.gsfn.format.Message;
import dev.gsfn.format.framing.RecordReader;
import dev.gsfn.json.JsonObject;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Memo;
import org.jspecify.annotations.Nullable;

/** Goes through the events of a chunk. It belongs to one thread, and keeps what it learns from chunk to chunk. */
public final class EventCursor {
    private final RecordReader records = new RecordReader();
    private final CodecOptions options;
    private final Memo<Format, Codec> codecs;
    private final Memo<Frame.Reading, Codec> recordedCodecs = new Memo<>(this::codecFor);
    private Chunk chunk = new Chunk();
    private @Nullable Message message;

    public EventCursor(CodecOptions options) {
        this.options = options;
        this.codecs = new Memo<>(format -> format.newCodec(options));
    }

    public void open(Chunk next) {
        chunk = next;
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
        Message read = records.read();
        message = read;
        JsonObject value = read.value();
        return value == null ? Event.TOMBSTONE : codec().read(value, read);
    }

    /** The message that {@link #read} read. */
    public Message message() {
        return requireNonNull(message);
    }

    public Codec codec() {
        Frame.Reading recorded = recorded();
        return recorded == null ? codecs.get(chunk.format) : recordedCodecs.get(recorded);
    }

    /** The format and the table with which the current event is read. */
    public Frame.Reading reading() {
        return requireNonNullElse(recorded(), new Frame.Reading(chunk.format.name(), options.table()));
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
        return format.newCodec(
                new CodecOptions(options.table() == null ? reading.table() : options.table(), options.removesSql()));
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
