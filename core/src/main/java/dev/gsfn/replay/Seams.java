package dev.gsfn.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.format.wal2json.Pieces;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.replay.input.Chunk;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes chunks' output in turn, joining the pieces of a long transaction into the one message that they were. */
final class Seams implements Closeable {
    private static final byte[] ENDING = (Pieces.CLOSING + "\n").getBytes(UTF_8);

    private final OutputStream out;
    private final boolean joins;
    private final Pieces pieces = new Pieces();
    private boolean isOpen;

    /** @param joins false where the output is in another format, which has a line for each change */
    Seams(OutputStream out, boolean joins) {
        this.out = out;
        this.joins = joins;
    }

    synchronized void write(Chunk chunk, ChunkResult result) throws IOException {
        if (!joins || !(isOpen || chunk.endsInPiece())) {
            result.out.writeTo(out);
            return;
        }
        byte[] bytes = result.out.reserve(JsonScanner.PADDING);
        int start = 0;
        if (isOpen && result.endOfFirstEvent > 0) {
            out.write(',');
            start = pieces.endOfOpening(bytes);
            isOpen = false;
        }
        int end = result.out.size();
        if (!chunk.endsInPiece()) {
            close();
        } else if (end > 0) {
            end -= ENDING.length;
            isOpen = true;
        }
        out.write(bytes, start, end - start);
    }

    /** Ends a transaction whose last piece was dropped or never came, so that the output is whole lines. */
    @Override
    public synchronized void close() throws IOException {
        if (isOpen) {
            isOpen = false;
            out.write(ENDING);
        }
    }
}
