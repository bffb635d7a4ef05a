package dev.gsfn.replay.input;

import static java.util.Objects.requireNonNull;

import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.format.MessageSplitter;
import dev.gsfn.format.framing.RecordReader;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Refusal;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A sequence of whole records from one input, padded for the scanner. Its buffer is reused for later chunks. */
public final class Chunk {
    /** Small enough to stay in a core's cache, with its output, from being read to being written. */
    static final int SIZE = 512 << 10;

    /** The length at which a source should hand it over. */
    public static final int FULL = SIZE - SIZE / 16;

    byte[] bytes = {};
    int length;
    String input = "";
    boolean startsInput;
    boolean inArray;
    Format format = Formats.DEBEZIUM;

    /** Set if the chunk ends inside a long transaction. */
    @Nullable
    MessageSplitter splitter;

    /** Its place among all chunks, from 0. */
    long number;

    /** The lines that come before it, if it starts the numbering. */
    long linesSkipped;

    /** The records that its lines are decoded from, or null if the source gave JSON lines. */
    @Nullable
    EncodedRecords records;

    final OutlinedLines decoded = new OutlinedLines();

    private boolean isDecoded;
    private @Nullable Position position;
    private long linesBefore;
    private int lineBreaks;

    /** Empties the chunk for a source to fill. Its lines are numbered on from the last chunk's. */
    public void begin(String inputName, Format recordFormat) {
        input = inputName;
        format = recordFormat;
        length = 0;
        startsInput = false;
        inArray = false;
        splitter = null;
        position = null;
        records = null;
        resize(SIZE);
    }

    /** Fills the chunk with records that become about this many bytes of JSON once a worker opens it. */
    public void decodeLater(EncodedRecords encoded, long expectedBytes) {
        records = encoded;
        isDecoded = false;
        length = (int) Math.min(expectedBytes, RecordReader.LARGEST_EVENT);
        resize(Math.max(length, SIZE));
    }

    void decode() {
        if (records != null && !isDecoded) {
            decoded.reset(bytes);
            records.writeLines(decoded);
            bytes = decoded.out().reserve(JsonScanner.PADDING);
            length = decoded.out().size();
            isDecoded = true;
            pad();
        }
    }

    /** Numbers the chunk's lines as if this many came before it. */
    public void numberAfter(long lines) {
        startsInput = true;
        linesSkipped = lines;
    }

    /** The buffer, with room for this many bytes after {@link #length}. */
    public byte[] reserve(int count) {
        if (count > capacity() - length) {
            resize(Math.max(Math.addExact(length, count), capacity() + capacity() / 2));
        }
        return bytes;
    }

    public void append(byte[] source, int start, int end) {
        System.arraycopy(source, start, reserve(end - start), length, end - start);
        length += end - start;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Moves the end over bytes that were put into the space from {@link #reserve}. */
    public void setLength(int newLength) {
        length = newLength;
    }

    /** Whether it has reached the size at which a source should hand it over. */
    public boolean isFull() {
        return length >= FULL;
    }

    /** Says that a sink may commit after this chunk, as it may at the end of a source's transaction. */
    public void endAt(@Nullable Position end) {
        position = end;
    }

    /** Null if a sink must not commit after this chunk. */
    public @Nullable Position position() {
        return position;
    }

    /** Whether it is one piece of a long transaction, which goes on in the next chunk. */
    public boolean endsInPiece() {
        return splitter != null;
    }

    /** For a chunk that ends in a piece: a splitter of its format, which the reader no longer uses. */
    public MessageSplitter splitter() {
        return requireNonNull(splitter);
    }

    /** Where a record is, given the line ends before it in this chunk. It is known once earlier chunks are committed. */
    public Location locate(int line) {
        return locator().apply(line);
    }

    /** Returns a function that does what {@link #locate} does now, even after the chunk has been used again. */
    public IntFunction<Location> locator() {
        IntFunction<Location> own = records == null ? null : records.locator();
        String name = input;
        long firstLine = linesBefore + 1;
        return own == null ? line -> Location.of(name, firstLine + line) : own;
    }

    /** Refuses a JSON array or an Avro file, for a source that waits for more. */
    public void requireLines() {
        if (records != null) {
            throw new Refusal(
                    Location.of(input), "an Avro file cannot be followed. Leave out --follow, or follow its topic");
        }
        if (inArray) {
            throw new Refusal(
                    Location.of(input, 1),
                    "one JSON array cannot be followed, since it cannot grow. Leave out --follow");
        }
    }

    void endsAfter(int count) {
        lineBreaks = count;
    }

    /** Sets how many lines come before this chunk, and returns how many come before the next. */
    long follow(long lines) {
        linesBefore = startsInput ? linesSkipped : lines;
        return linesBefore + lineBreaks;
    }

    int capacity() {
        return bytes.length - JsonScanner.PADDING;
    }

    /** Makes room for this many bytes, keeping those that are there. A buffer that one huge event needed is let go. */
    void resize(int capacity) {
        if (capacity > capacity() || capacity() / 32 > capacity) {
            bytes = Arrays.copyOf(bytes, capacity + JsonScanner.PADDING);
        }
    }

    void pad() {
        Arrays.fill(bytes, length, length + JsonScanner.PADDING, (byte) 0);
    }
}
