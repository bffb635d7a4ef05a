package dev.gsfn.replay.input;

import dev.gsfn.format.Format;
import dev.gsfn.format.Formats;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.problem.Location;
import java.util.Arrays;

/** A run of whole records from one input, padded for the scanner. Its buffer is used again for a later run. */
public final class Chunk {
    /** Small enough to stay in a core's cache, with its output, from being read to being written. */
    static final int SIZE = 256 << 10;

    byte[] bytes = {};
    int length;
    String input = "";
    boolean startsInput;
    boolean inArray;
    boolean endsInPiece;
    Format format = Formats.DEBEZIUM;

    /** Its place among all chunks, from 0. */
    long number;

    /** The lines that come before the input, where it goes on from an earlier run's. */
    long linesSkipped;

    private long linesBefore;
    private int lineBreaks;

    public byte[] bytes() {
        return bytes;
    }

    /** Whether it is one piece of a long transaction, which goes on in the next chunk. */
    public boolean endsInPiece() {
        return endsInPiece;
    }

    /** Where a record is, given the line ends before it in this chunk. It is known once earlier chunks are committed. */
    public Location locate(int line) {
        return Location.of(input, linesBefore + line + 1);
    }

    /** The line ends in the input up to the chunk's end, once its events have been read. */
    public long linesThrough() {
        return linesBefore + lineBreaks;
    }

    public boolean isInArray() {
        return inArray;
    }

    void endsAfter(int count) {
        lineBreaks = count;
    }

    /** Places the chunk after this many lines, and gives the lines before the next. */
    long follow(long lines) {
        linesBefore = startsInput ? linesSkipped : lines;
        return linesThrough();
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
