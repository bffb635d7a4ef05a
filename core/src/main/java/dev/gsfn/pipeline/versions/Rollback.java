package dev.gsfn.pipeline.versions;

import dev.gsfn.pipeline.Project;
import dev.gsfn.store.Sources;
import dev.gsfn.store.State;
import dev.gsfn.store.StoreWriter;
import dev.gsfn.store.Version;
import dev.gsfn.store.VersionStore;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks an earlier version, then makes it the draft and the published version. */
public record Rollback(int number, boolean force, boolean install) {
    /**
     * @param setAside the folder that now holds the unpublished edits, if there were any
     * @param installation null unless it was asked for
     */
    public record Result(
            int version, Checked checked, @Nullable String setAside, Install.@Nullable Result installation) {}

    public Result run(Project project, Progress progress) throws IOException {
        VersionStore store = project.store();
        try (StoreWriter writer = store.lock("roll back to version " + number)) {
            State before = store.state();
            Version version = store.version(before, number);
            Sources draft = store.draft();
            boolean edited = store.hasUnpublishedEdits(before, draft);
            if (edited && !force) {
                throw new UnpublishedEdits(
                        "Cannot roll back to version " + number + ": functions/ has edits that no version holds."
                                + " Publish them first, or overwrite them with --force. `gsfn versions diff` shows them.");
            }
            Checked checked = new Checker(project, progress).check(version.sources(), this::verdict);
            if (!store.draft().digest().equals(draft.digest())) {
                throw new UnpublishedEdits("Cannot roll back to version " + number
                        + ": functions/ was edited during the checks. Try again.");
            }
            String setAside = edited ? writer.setAside(draft) : null;
            writer.rollBack(version, draft, install);
            return new Result(
                    number,
                    checked,
                    setAside,
                    install ? Install.complete(project, before, version.id(), checked) : null);
        }
    }

    private String verdict(Faults faults) {
        List<String> files = faults.consumerFiles();
        return "Cannot roll back to version " + number + "; nothing has changed."
                + (files.isEmpty()
                        ? ""
                        : "\nFirst revert these files in git to how they were at that version: "
                                + String.join(", ", files));
    }
}
