package dev.gsfn.format.framing;

import dev.gsfn.format.Frame;
import dev.gsfn.format.Message;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.json.MalformedJson;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.json.Search;
import dev.gsfn.json.Whitespace;
import dev.gsfn.problem.EventFailure;
import org.jspecify.annotations.Nullable;

/** Finds the records in a run of bytes that ends between two of them, however they were saved. For one thread. */
public final class RecordReader {
    public static final int LARGEST_EVENT = 64 << 20;

    private final JsonScanner scanner = new JsonScanner();
    private final ConsoleLine consoleLine = new ConsoleLine(this);
    private final Wrappers wrappers = new Wrappers(this);

    private byte[] bytes = {};
    private int limit;
    private boolean inArray;
    private boolean holdsBareRows;
    private int start;
    private int end;
    private int line;

    /** Line ends inside the current record. */
    private int lineBreaks;

    private int faultLine;

    /**
     * Starts on bytes that are padded for the scanner.
     *
     * @param inArray whether the records are the elements of one array
     * @param holdsBareRows whether any object may be a row, even one that looks like a key and a value
     */
    public void open(byte[] bytes, int limit, boolean inArray, boolean holdsBareRows) {
        this.bytes = bytes;
        this.limit = limit;
        this.inArray = inArray;
        this.holdsBareRows = holdsBareRows;
        end = 0;
        line = 0;
        lineBreaks = 0;
    }

    /** Moves to the next record, if there is one. Call {@link #read} before moving again. */
    public boolean advance() {
        line += lineBreaks;
        lineBreaks = 0;
        faultLine = 0;
        int at = end;
        for (int gap = gapAt(at); gap > 0; gap = gapAt(at)) {
            line += bytes[at] == '\n' ? 1 : 0;
            at += gap;
        }
        start = at;
        return at < limit;
    }

    /** Returns the length of the separator here, or 0. Files that were joined with cat keep their byte-order marks. */
    private int gapAt(int at) {
        if (Whitespace.is(bytes[at]) || (inArray && (bytes[at] == ',' || bytes[at] == '[' || bytes[at] == ']'))) {
            return 1;
        }
        return bytes[at] == (byte) 0xef && bytes[at + 1] == (byte) 0xbb && bytes[at + 2] == (byte) 0xbf ? 3 : 0;
    }

    /** Reads the current record. One that cannot be read is an {@link EventFailure}, and is passed over. */
    public Message read() {
        return read(null);
    }

    /** The same for a record that gsfn may have written itself, as one of these lines. */
    public Message read(@Nullable OutlinedLines written) {
        JsonObject outlined = written == null ? null : written.read(line, bytes, start, scanner);
        Message message;
        try {
            message = outlined == null ? frame() : alone(outlined);
        } catch (EventFailure failure) {
            skipBroken(failure);
            throw failure;
        }
        if (end - start > LARGEST_EVENT) {
            throw new EventFailure(tooLarge());
        }
        return wrappers.unwrap(message, holdsBareRows);
    }

    public static String tooLarge() {
        return "an event is larger than 64 MiB, the most that gsfn reads";
    }

    private Message alone(JsonObject object) {
        end = object.end();
        return new Message(null, object, Frame.NONE);
    }

    private Message frame() {
        JsonObject first = bytes[start] == '{' ? scanner.object(bytes, start) : null;
        if (first == null || (bytes[first.end()] == '\t' && !inArray)) {
            Message message = consoleLine.read(bytes, start, limit, first, holdsBareRows);
            end = consoleLine.end();
            lineBreaks = consoleLine.isSpread() ? lineBreaksUntil(end) : 0;
            return message;
        }
        end = first.end();
        lineBreaks = scanner.sawLineBreak() ? lineBreaksUntil(end) : 0;
        return new Message(null, onOneLine(first), Frame.NONE);
    }

    boolean isInArray() {
        return inArray;
    }

    JsonScanner scanner() {
        return scanner;
    }

    /** The object that was scanned last, as output must have it. */
    JsonObject onOneLine(JsonObject object) {
        return scanner.sawLineBreak()
                ? scanner.object(Whitespace.removeFrom(object.bytes(), object.start(), object.end()), 0)
                : object;
    }

    /** Reads the one record that a wrapper holds as text. */
    Message readInner(byte[] padded, int length) {
        RecordReader inner = wrappers.innerReader();
        inner.open(padded, length, false, holdsBareRows);
        Message message = inner.advance() ? inner.read() : new Message(null, null, Frame.NONE);
        if (inner.advance()) {
            throw new EventFailure("a wrapper's text holds more than one JSON value");
        }
        return message;
    }

    /** Skips a broken record, up to the next line that is not indented, where the next record is likely to start. */
    private void skipBroken(EventFailure failure) {
        int at = start;
        while (at < limit && !(bytes[at] == '\n' && (at + 1 == limit || startsRecord(at + 1)))) {
            at++;
        }
        end = at;
        lineBreaks = lineBreaksUntil(end);
        if (failure instanceof MalformedJson malformed) {
            faultLine = lineBreaksUntil(Math.min(malformed.position(), end));
        }
    }

    private boolean startsRecord(int lineStart) {
        int indent = 0;
        while (inArray && indent < start && (bytes[start - 1 - indent] == ' ' || bytes[start - 1 - indent] == '\t')) {
            indent++;
        }
        byte first = bytes[Math.min(lineStart + indent, limit)];
        return inArray ? first == '{' : !Whitespace.is(first) && first != '}' && first != ']' && first != '"';
    }

    private int lineBreaksUntil(int position) {
        return Search.countLineEnds(bytes, start, position);
    }

    /**
     * Counts the line ends before the current record, or before its error. After the last record it counts them all.
     */
    public int line() {
        return line + faultLine;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }
}
