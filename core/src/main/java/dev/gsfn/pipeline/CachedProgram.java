package dev.gsfn.pipeline;

import dev.gsfn.config.Entity;
import dev.gsfn.config.Settings;
import dev.gsfn.config.SourceFile;
import dev.gsfn.config.lock.LockFile;
import dev.gsfn.engine.Rules;
import dev.gsfn.function.lookup.LookupTables;
import dev.gsfn.problem.Problem;
import dev.gsfn.problem.Refusal;
import dev.gsfn.program.Program;
import dev.gsfn.replay.input.WorkerThreads;
import dev.gsfn.store.cache.EntityCache;
import dev.gsfn.store.disk.Digests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A project's program for a run. If the project has many entities, those that an earlier run checked are deferred.
 *
 * @param staleCache the cache to fill once the rules have loaded, or null if that is not needed
 */
public record CachedProgram(
        Program program, CodeVersion code, @Nullable EntityCache staleCache) {

    public static CachedProgram of(Project project, Supplier<CodeVersion> codeReader) {
        EntityFolder folder = project.entityFolder();
        if (!folder.hasMany()) {
            CodeVersion code = codeReader.get();
            return new CachedProgram(project.program(code), code, null);
        }
        // Each file is read once, so that the cache's key describes the very rules that are checked.
        FutureTask<List<SourceFile>> reading = new FutureTask<>(folder::sources);
        WorkerThreads.newThread(reading, "gsfn-entities").start();
        CodeVersion code = codeReader.get();
        SourceFile settingsFile = project.read(Project.SETTINGS);
        Settings settings = project.settings(settingsFile);
        List<SourceFile> entityFiles = resultOf(reading);
        SourceFile lock = project.lockSource();
        LookupTables lookups = project.lookups();

        List<String> otherTexts = new ArrayList<>(List.of(settingsFile.text(), lock == null ? "" : lock.text()));
        lookups.files().forEach(file -> otherTexts.addAll(List.of(file.path(), file.text())));
        code.classes().files().forEach((name, bytes) -> otherTexts.add(Digests.of(bytes)));
        EntityCache cache = new EntityCache(project.root(), entityFiles, otherTexts);

        List<Entity> cached = cache.find();
        List<Problem> problems = new ArrayList<>();
        List<Entity> entities = cached == null
                ? EntityFolder.entities(entityFiles, file -> file, problems)
                : EntityFolder.inNameOrder(cached, problems);
        Refusal.ifAny(problems);
        return new CachedProgram(
                project.program(code, settings, entities, lookups, lock == null ? null : LockFile.read(lock)),
                code,
                cached == null ? cache : null);
    }

    private static <T> T resultOf(Future<T> work) {
        try {
            return WorkerThreads.await(work);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Notes that the program's rules have loaded, and so have passed every check. */
    public void loaded(Rules rules) {
        if (staleCache != null) {
            staleCache.keep(rules.deferrable());
        }
    }
}
