package dev.gsfn.pipeline;

import dev.gsfn.config.SourceFile;
import dev.gsfn.problem.Refusal;
import dev.gsfn.store.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A pipeline's folder. Each method reads the files anew, so it sees what was last saved. */
public record Project(Path root) {
    public static final String SETTINGS = "gsfn.yaml";

    /** The project that holds the folder, at any depth. */
    public static Optional<Project> find(Path folder) {
        for (Path candidate = folder.toAbsolutePath().normalize();
                candidate != null;
                candidate = candidate.getParent()) {
            if (Files.isRegularFile(candidate.resolve(SETTINGS))) {
                return Optional.of(new Project(candidate));
            }
        }
        return Optional.empty();
    }

    public static Project around(Path folder) {
        return find(folder)
                .orElseThrow(() -> new Refusal("Cannot find a project: there is no " + SETTINGS + " in " + folder
                        + " or above it. Create one with `gsfn init`, or name one with -C DIR."));
    }

    /** The file at a path from the root. */
    public SourceFile read(String path) {
        return TextFiles.read(root, path);
    }

    public List<SourceFile> entitySources() {
        return TextFiles.readAll(root, "entities", ".yaml", ".yml");
    }

    public List<SourceFile> udfSources() {
        return TextFiles.readAll(root, "udfs", ".java", ".kt", ".js", ".py");
    }

    public List<SourceFile> draftSources() {
        return TextFiles.readAll(root, "functions", ".java");
    }
}
