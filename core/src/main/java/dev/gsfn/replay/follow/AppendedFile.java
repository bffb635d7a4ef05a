package dev.gsfn.replay.follow;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Opens its file for each write, so that the file can be rotated while it is in use. */
public final class AppendedFile extends OutputStream {
    private final Path file;

    /** Creates the file, or ends its last line if that is open. */
    public AppendedFile(Path file) throws IOException {
        this.file = file;
        write(new byte[0]);
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            if (channel.read(last, Math.max(0, channel.size() - 1)) > 0 && last.get(0) != '\n') {
                write('\n');
            }
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            out.write(bytes, offset, length);
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }
}
