package dev.gsfn.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.gsfn.compile.JavaSources;
import dev.gsfn.guard.Classes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes of the draft and of versions, compiled at most once. They are derived from the sources, so a jar that
 * is missing, damaged or from other sources is built again, and one that cannot be saved is no error.
 */
public final class ClassCache {
    private static final int DRAFTS_KEPT = 64;
    private static final int SEAL_LENGTH = 64;

    private final Path root;

    public ClassCache(Path root) {
        this.root = root;
    }

    /** Refused with every compile error. */
    public Classes of(Sources sources) {
        if (sources.texts().isEmpty()) {
            return Classes.NONE;
        }
        String digest = sources.digest();
        Path jar = LocalFolder.of(root).resolve("classes").resolve(digest + ".jar");
        Classes classes = load(jar, digest);
        if (classes == null) {
            classes = JavaSources.compile(sources.files(), Classes.NONE);
            saveDraft(jar, digest, classes);
        }
        return classes;
    }

    public Classes of(Version version) {
        Path jar = root.resolve(VersionStore.folder(version.number())).resolve("functions.jar");
        Classes classes = load(jar, version.id().digest());
        if (classes == null) {
            classes = of(version.sources());
            save(jar, version.id().digest(), classes);
        }
        return classes;
    }

    private static @Nullable Classes load(Path file, String digest) {
        try {
            byte[] sealed = Files.readAllBytes(file);
            if (sealed.length < SEAL_LENGTH + Short.BYTES) {
                return null;
            }
            byte[] jar = Arrays.copyOf(sealed, sealed.length - SEAL_LENGTH);
            jar[jar.length - Short.BYTES] = 0;
            return Arrays.equals(sealed, seal(jar, digest)) ? Classes.fromJar(jar) : null;
        } catch (IOException missing) {
            return null;
        }
    }

    /** Gives the jar a zip comment that ties its bytes to the sources. A zip ends with the length of its comment. */
    private static byte[] seal(byte[] jar, String digest) {
        return ByteBuffer.allocate(jar.length + SEAL_LENGTH)
                .put(jar)
                .put(jar.length - Short.BYTES, (byte) SEAL_LENGTH)
                .put(Digests.of(digest + Digests.of(jar)).getBytes(US_ASCII))
                .array();
    }

    private static void save(Path file, String digest, Classes classes) {
        Path temporary = Disk.temporary(file);
        try {
            try {
                Files.write(temporary, seal(classes.toJar(), digest));
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException readOnly) {
            // The next command compiles again.
        }
    }

    private void saveDraft(Path jar, String digest, Classes classes) {
        try {
            Path folder = Files.createDirectories(LocalFolder.create(root).resolve("classes"));
            save(jar, digest, classes);
            Map<Path, FileTime> times = new HashMap<>();
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    times.put(file, Files.getLastModifiedTime(file));
                }
            }
            for (Map.Entry<Path, FileTime> old : times.entrySet().stream()
                    .sorted(Map.Entry.<Path, FileTime>comparingByValue().reversed())
                    .skip(DRAFTS_KEPT)
                    .toList()) {
                Files.deleteIfExists(old.getKey());
            }
        } catch (IOException readOnly) {
            // The next command compiles again.
        }
    }
}
