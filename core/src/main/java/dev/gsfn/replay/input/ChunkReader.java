package dev.gsfn.replay.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gsfn.engine.Rules;
import dev.gsfn.format.Format;
import dev.gsfn.format.MessageSplitter;
import dev.gsfn.format.framing.RecordBoundaries;
import dev.gsfn.format.framing.RecordReader;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Refusal;
import dev.gsfn.row.Shape;
import dev.gsfn.row.Table;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Cuts inputs into chunks, for one thread at a time. From a pipe it passes on what has arrived without waiting. */
public final class ChunkReader implements Source {
    /** The input cannot be read any further. It is reported at the line where the next chunk would start. */
    static final class Unreadable extends EventFailure {
        private static final long serialVersionUID = 1L;

        Unreadable(String message) {
            super(message);
        }
    }

    /** A transaction that fills this many bytes is read in pieces. */
    private static final int LONG_TRANSACTION = 1 << 20;

    private final Iterator<Input> inputs;
    private final FormatDetector detector;
    private final AtomicLong bytesRead = new AtomicLong();
    private final Map<Table, Shape> tables = new LinkedHashMap<>();
    private @Nullable InputStream stream;
    private volatile @Nullable Source server;
    private volatile @Nullable Rules rules;
    private String name = "";
    private boolean isPipe;
    private boolean isAtStart;
    private boolean inArray;
    private boolean inTransaction;
    private byte[] rest = {};

    /**
     * @param format null to recognise each input's from its first event
     * @param table the table of events that name none; with one, objects of no known format are rows
     */
    public ChunkReader(Iterable<Input> inputs, @Nullable Format format, @Nullable String table) {
        this.inputs = inputs.iterator();
        this.detector = new FormatDetector(format, table != null);
    }

    @Override
    public void useRules(Rules inForce) {
        rules = inForce;
    }

    /** Those of the servers that it has opened so far. */
    @Override
    public Map<Table, Shape> tables() {
        return tables;
    }

    @Override
    public long bytesRead() {
        Source open = server;
        return bytesRead.get() + (open == null ? 0 : open.bytesRead());
    }

    @Override
    public @Nullable String progress() {
        Source open = server;
        return open == null ? null : open.progress();
    }

    /** The bytes that it has read and not yet handed on. */
    public int bytesHeld() {
        return rest.length;
    }

    /** The current input's, once it is known. */
    public @Nullable Format format() {
        return detector.known();
    }

    @Override
    public boolean read(Chunk chunk) {
        try {
            while (stream == null) {
                if (readServer(chunk)) {
                    return true;
                }
                if (!openNext()) {
                    return false;
                }
            }
            chunk.input = name;
            chunk.records = null;
            chunk.startsInput = isAtStart;
            chunk.linesSkipped = 0;
            chunk.endAt(null);
            fill(chunk, requireNonNull(stream));
        } catch (IOException failure) {
            throw Input.unreadable(name, failure);
        }
        inTransaction = chunk.endsInPiece();
        chunk.inArray = inArray;
        chunk.format = detector.formatOf(chunk);
        isAtStart = false;
        return true;
    }

    /** Reads from a server or an Avro file. As one input among others it is read once, so its positions are dropped. */
    private boolean readServer(Chunk chunk) throws IOException {
        Source open = server;
        if (open == null || !open.read(chunk)) {
            close();
            return false;
        }
        if (isAtStart && !chunk.startsInput) {
            chunk.numberAfter(0);
        }
        isAtStart = false;
        chunk.endAt(null);
        chunk.pad();
        return true;
    }

    @Override
    public void readAhead() {
        Source open = server;
        if (open != null) {
            open.readAhead();
        }
    }

    @Override
    public boolean mayHaveMore() {
        return stream != null || server != null || inputs.hasNext();
    }

    private boolean openNext() throws IOException {
        if (!inputs.hasNext()) {
            return false;
        }
        Input input = inputs.next();
        name = input.name();
        isPipe = input.size() < 0;
        isAtStart = true;
        inArray = false;
        detector.startInput();
        if (input.url() == null) {
            PushbackInputStream opened = DecodedInput.open(input, bytesRead::addAndGet);
            stream = opened;
            if (DecodedInput.isAvro(opened)) {
                server = SourceUrl.service(SourceUrl.KAFKA, AvroFiles.class, name)
                        .open(opened, name);
                stream = null;
            }
        } else {
            Source opened = input.url().open();
            server = opened;
            opened.expect(detector.known(), detector.allowsRows());
            Rules inForce = rules;
            if (inForce != null) {
                opened.useRules(inForce);
            }
            opened.start(Position.NONE);
            tables.putAll(opened.tables());
        }
        return true;
    }

    private void fill(Chunk chunk, InputStream source) throws IOException {
        // A power of two, so that a transaction is cut at the same places however its bytes arrive.
        int wanted = Math.max(Chunk.SIZE, 2 * Integer.highestOneBit(rest.length));
        chunk.splitter = null;
        chunk.resize(wanted);
        System.arraycopy(rest, 0, chunk.bytes, 0, rest.length);
        chunk.length = rest.length;
        rest = new byte[0];
        RecordBoundaries boundaries = null;
        while (readInto(chunk, source, wanted)) {
            boolean isFull = chunk.length == wanted;
            if (!isFull && (!isPipe || source.available() > 0)) {
                continue;
            }
            boundaries = boundaries == null ? new RecordBoundaries(inspect(chunk)) : boundaries;
            int cut = boundaries.find(chunk.bytes, chunk.length, !isFull || (isPipe && source.available() == 0));
            if (cut > 0) {
                rest = Arrays.copyOfRange(chunk.bytes, cut, chunk.length);
                chunk.length = cut;
                chunk.pad();
                return;
            }
            if (isFull && cutTransaction(chunk)) {
                return;
            }
            wanted = isFull ? grow(chunk) : wanted;
        }
        if (inspect(chunk) && RecordBoundaries.lastSignificant(chunk.bytes, chunk.length) != ']') {
            throw new Refusal(Location.of(name), "the array of events is cut off: it has no closing bracket");
        }
        close();
    }

    private static boolean readInto(Chunk chunk, InputStream source, int wanted) throws IOException {
        int count = source.read(chunk.bytes, chunk.length, wanted - chunk.length);
        chunk.length += Math.max(0, count);
        chunk.pad();
        return count >= 0;
    }

    /** Looks at how an input starts, and tells whether it is one array. */
    private boolean inspect(Chunk chunk) {
        if (isAtStart) {
            OtherFiles.refuse(chunk, detector.allowsRows());
            inArray = RecordBoundaries.startsArray(chunk.bytes);
        }
        return inArray;
    }

    private boolean cutTransaction(Chunk chunk) {
        boolean isLong = inTransaction || chunk.length >= LONG_TRANSACTION;
        for (Format format : isLong && !inArray ? detector.candidates() : List.<Format>of()) {
            MessageSplitter splitter = format.newSplitter();
            int opening = splitter == null ? 0 : splitter.endOfOpening(chunk.bytes);
            int comma = splitter == null || opening == 0 ? 0 : splitter.lastComma(chunk.bytes, opening);
            if (splitter != null && comma > 0) {
                rest = splitter.rest(chunk.bytes, opening, comma, chunk.length);
                byte[] closing = splitter.closing().getBytes(UTF_8);
                chunk.length = comma;
                chunk.append(closing, 0, closing.length);
                chunk.pad();
                chunk.splitter = splitter;
                return true;
            }
        }
        return false;
    }

    private static int grow(Chunk chunk) {
        int most = RecordReader.LARGEST_EVENT + Chunk.SIZE;
        if (chunk.length >= most) {
            throw new Unreadable(RecordReader.tooLarge());
        }
        int wanted = Math.min(2 * chunk.length, most);
        chunk.resize(wanted);
        return wanted;
    }

    @Override
    public void close() throws IOException {
        Closeable open = stream == null ? server : stream;
        stream = null;
        server = null;
        if (open != null) {
            open.close();
        }
    }
}
