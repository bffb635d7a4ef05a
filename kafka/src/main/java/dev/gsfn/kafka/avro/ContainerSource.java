package dev.gsfn.kafka.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.format.Formats;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Refusal;
import dev.gsfn.replay.input.Chunk;
import dev.gsfn.replay.input.EncodedRecords;
import dev.gsfn.replay.input.Source;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Reads an Avro container file, one record per line. The library's reader is not used, since it does not notice when a
 * file is cut off inside a block.
 */
public final class ContainerSource implements Source {
    private static final int MAGIC_BYTES = 4;
    private static final int MARKER_BYTES = 16;

    /** In bytes of JSON. Writers usually end a block after 64 KB of Avro, which stays below this. */
    private static final int LARGEST_WHOLE_BLOCK = 4 * Chunk.FULL;

    private final PushbackInputStream stream;
    private final BinaryDecoder numbers;
    private final String name;
    private final AvroSchema schema;
    private final BlockCodec codec;
    private final byte[] marker;

    private AvroInput block = new AvroInput(new byte[0], 0, 0);
    private long leftInBlock;
    private long recordsRead;

    /** Reads the file's header. */
    public ContainerSource(InputStream container, String name) throws IOException {
        this.stream = new PushbackInputStream(container);
        this.numbers = DecoderFactory.get().directBinaryDecoder(stream, null);
        this.name = name;
        try {
            take(MAGIC_BYTES);
            Map<String, String> header = new HashMap<>();
            for (long count = numbers.readMapStart(); count != 0; count = numbers.mapNext()) {
                for (long entry = 0; entry < count; entry++) {
                    header.put(
                            new String(take(numbers.readLong()), UTF_8), new String(take(numbers.readLong()), UTF_8));
                }
            }
            marker = take(MARKER_BYTES);
            codec = BlockCodec.named(header.getOrDefault("avro.codec", "null"));
            schema = schemaOf(header.getOrDefault("avro.schema", ""));
        } catch (EventFailure
                | EOFException
                | InvalidNumberEncodingException
                | AvroRuntimeException
                | UnsupportedOperationException failure) {
            throw refusal(failure, recordsRead);
        }
    }

    private static AvroSchema schemaOf(String text) {
        try {
            return AvroSchema.parse(text, List.of());
        } catch (EventFailure failure) {
            throw failure.within("its schema");
        }
    }

    @Override
    public boolean read(Chunk chunk) throws IOException {
        try {
            while (leftInBlock == 0) {
                if (!nextBlock()) {
                    return false;
                }
            }
            chunk.begin(name, Formats.DEBEZIUM);
            takeRecords(chunk);
            return true;
        } catch (EventFailure | EOFException | InvalidNumberEncodingException failure) {
            throw refusal(failure, recordsRead);
        }
    }

    /** A block of the usual size makes one chunk. Splitting a larger one takes a pass over its records. */
    private void takeRecords(Chunk chunk) {
        int start = block.position();
        long count = 0;
        // A damaged count could overflow the estimate.
        if (leftInBlock < Integer.MAX_VALUE && schema.jsonSize(leftInBlock, block.left()) < LARGEST_WHOLE_BLOCK) {
            count = leftInBlock;
            block.take(block.left());
        }
        for (; count < leftInBlock && schema.jsonSize(count, block.position() - start) < Chunk.FULL; count++) {
            schema.skip(block);
        }
        leftInBlock -= count;
        int end = leftInBlock == 0 ? block.bytes.length : block.position();
        chunk.decodeLater(
                new BlockPart(block.bytes, start, end, count, recordsRead), schema.jsonSize(count, end - start));
        recordsRead += count;
    }

    private final class BlockPart implements EncodedRecords {
        private final byte[] bytes;
        private final int start;
        private final int end;
        private final long count;
        private final long recordsBefore;

        BlockPart(byte[] bytes, int start, int end, long count, long recordsBefore) {
            this.bytes = bytes;
            this.start = start;
            this.end = end;
            this.count = count;
            this.recordsBefore = recordsBefore;
        }

        @Override
        public void writeLines(OutlinedLines lines) {
            AvroInput in = new AvroInput(bytes, start, end);
            try {
                for (long record = 0; record < count; record++) {
                    lines.endLine(schema.write(in, lines));
                }
                in.requireEnd();
            } catch (EventFailure failure) {
                throw refusal(failure, recordsBefore);
            }
        }
    }

    private boolean nextBlock() throws IOException {
        int first = stream.read();
        if (first < 0) {
            return false;
        }
        stream.unread(first);
        leftInBlock = numbers.readLong();
        byte[] compressed = take(numbers.readLong());
        if (leftInBlock < 0 || !Arrays.equals(take(MARKER_BYTES), marker)) {
            throw new EventFailure(
                    "a block does not end with the file's marker, so the file is damaged or is several joined together");
        }
        try {
            byte[] data = codec.decompress(compressed);
            block = new AvroInput(data, 0, data.length);
        } catch (IOException damaged) {
            throw new EventFailure("a block cannot be decompressed, so the file is damaged");
        }
        return true;
    }

    private byte[] take(long count) throws IOException {
        if (count < 0 || count > BlockCodec.LARGEST_BLOCK) {
            throw BlockCodec.tooLarge();
        }
        byte[] bytes = stream.readNBytes((int) count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }

    private Refusal refusal(Exception failure, long goodRecords) {
        String reason = failure instanceof EventFailure
                ? failure.getMessage()
                : "the Avro file is " + (failure instanceof EOFException ? "cut off" : "damaged");
        return new Refusal(
                "Cannot read " + name + (goodRecords == 0 ? "" : " after record " + goodRecords) + ": " + reason + ".");
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
