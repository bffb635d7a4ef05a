package dev.gsfn.replay.output;

import static java.util.Objects.requireNonNull;

import dev.gsfn.store.disk.Disk;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden file that is deleted unless it has been renamed. Its process holds a lock on it, so the next process that
 * writes in the folder can recognise and delete the files of killed runs.
 */
final class TemporaryFile implements Closeable {
    /** Names this process's files, which it must not open twice: closing either would drop the lock. */
    private static final String OWN = ".gsfn-" + randomName() + "-";

    /** Longer writes cost Linux more time for each byte, and Java a larger buffer to copy them to. */
    private static final int LONGEST_WRITE = 256 << 10;

    private final Path path;
    private final FileChannel channel;
    private final Thread cleanUp = new Thread(this::deleteAtExit);

    private TemporaryFile(Path path) throws IOException {
        this.path = path;
        channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        Runtime.getRuntime().addShutdownHook(cleanUp);
        try {
            channel.lock();
        } catch (IOException noLocksHere) {
            // No other run can lock it either, so none will delete it.
        }
    }

    static TemporaryFile beside(Path target) throws IOException {
        deleteAbandoned(requireNonNull(target.getParent()));
        while (true) {
            TemporaryFile file = new TemporaryFile(target.resolveSibling(OWN + randomName() + ".tmp"));
            if (Files.exists(file.path)) {
                return file;
            }
            // Another run deleted it as abandoned before it was locked.
            file.close();
        }
    }

    private static String randomName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    private static synchronized void deleteAbandoned(Path folder) {
        String[] names = folder.toFile().list();
        for (String name : names == null ? new String[0] : names) {
            if (name.startsWith(".gsfn-")
                    && !name.startsWith(OWN)
                    && name.matches("\\.gsfn-[0-9a-f]+-[0-9a-f]+\\.tmp")) {
                deleteUnlessLocked(folder.resolve(name));
            }
        }
    }

    private static void deleteUnlessLocked(Path file) {
        try (FileChannel other = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            if (other.tryLock() != null) {
                Files.delete(file);
            }
        } catch (IOException goneOrAnotherUsers) {
            // It is no obstacle to this run.
        }
    }

    Path path() {
        return path;
    }

    /** Closing the stream leaves the file open, and so locked. */
    OutputStream stream() {
        return new FilterOutputStream(Channels.newOutputStream(channel)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; done += LONGEST_WRITE) {
                    out.write(bytes, offset + done, Math.min(LONGEST_WRITE, length - done));
                }
            }

            @Override
            public void close() {}
        };
    }

    /**
     * Closes the file before it replaces the target, since a network file system may report a failed write only then.
     * Closing drops the lock, so the file first gets a name that no other run deletes.
     */
    void moveTo(Path target) throws IOException {
        Path unlocked = Files.move(path, Disk.temporary(path), StandardCopyOption.ATOMIC_MOVE);
        try {
            channel.close();
            Files.move(unlocked, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(unlocked);
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(path);
            Runtime.getRuntime().removeShutdownHook(cleanUp);
        } catch (IllegalStateException shuttingDown) {
            // The hook finds nothing left to delete.
        }
    }

    private void deleteAtExit() {
        try {
            Files.deleteIfExists(path);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
