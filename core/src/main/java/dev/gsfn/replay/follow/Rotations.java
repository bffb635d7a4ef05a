package dev.gsfn.replay.follow;

import static java.util.Objects.requireNonNull;

import dev.gsfn.store.Extent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The earlier files of a log, which lie beside it under its name and a number or a date. */
record Rotations(Path log) {
    /** The one that starts with what has been read, if there is one. */
    @Nullable
    Path holding(Extent read) throws IOException {
        Path found = null;
        for (Path file : read.length() == 0 ? List.<Path>of() : oldestFirst()) {
            found = read.begins(file) ? file : found;
        }
        return found;
    }

    /** The file to read after that one: the log itself, unless it has been rotated again meanwhile. */
    Path after(Extent read) throws IOException {
        Path finished = holding(read);
        List<Path> files = oldestFirst();
        int index = finished == null ? -1 : files.indexOf(finished);
        return index < 0 || index + 1 == files.size() ? log : files.get(index + 1);
    }

    private List<Path> oldestFirst() throws IOException {
        Pattern rotated = Pattern.compile(
                "(" + Pattern.quote(String.valueOf(log.getFileName())) + "[.-][0-9][0-9_-]*)(\\.[a-z][a-z0-9]+)?");
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> siblings =
                Files.list(requireNonNull(log.toAbsolutePath().getParent()))) {
            for (Path file : siblings.toList()) {
                Matcher name = rotated.matcher(String.valueOf(file.getFileName()));
                // A file that is being compressed is there twice.
                if (name.matches() && (name.group(2) == null || !Files.exists(file.resolveSibling(name.group(1))))) {
                    times.put(file, Files.getLastModifiedTime(file));
                }
            }
        }
        // Of two that were written at the same moment, the higher number is the older.
        Comparator<Path> byAge = Comparator.<Path, FileTime>comparing(file -> requireNonNull(times.get(file)))
                .thenComparing(Comparator.reverseOrder());
        return times.keySet().stream().sorted(byAge).toList();
    }
}
