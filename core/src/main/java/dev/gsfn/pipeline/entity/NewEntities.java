package dev.gsfn.pipeline.entity;

import dev.gsfn.config.Entity;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names the files of entities that gsfn writes, so that none takes the name of another on any file system. */
final class NewEntities {
    private static final int LONGEST_NAME = 60;

    private final Set<String> taken = new HashSet<>();

    NewEntities(List<Entity> existing) {
        existing.forEach(entity -> taken.add(entity.name().toLowerCase(Locale.ROOT)));
    }

    /** A path in {@code entities/} that is as near to the name as it can be. */
    String pathFor(String name) {
        String safe = name.replaceAll("[^\\p{L}\\p{N}_.-]|^[.-]", "_");
        safe = safe.substring(
                0, safe.offsetByCodePoints(0, Math.min(LONGEST_NAME, safe.codePointCount(0, safe.length()))));
        String free = safe;
        for (int number = 2; !taken.add(free.toLowerCase(Locale.ROOT)); number++) {
            free = safe + "_" + number;
        }
        return "entities/" + free + ".yaml";
    }
}
