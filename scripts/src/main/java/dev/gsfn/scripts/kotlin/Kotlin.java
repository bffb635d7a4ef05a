package dev.gsfn.scripts.kotlin;

import dev.gsfn.compile.Api;
import dev.gsfn.compile.Compiled;
import dev.gsfn.config.SourceFile;
import dev.gsfn.function.udf.Language;
import dev.gsfn.guard.Classes;
import dev.gsfn.problem.IoErrors;
import dev.gsfn.problem.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Compiles Kotlin to classes, which then run under the same guard as Java's. */
public final class Kotlin implements Language {
    @Override
    public String suffix() {
        return ".kt";
    }

    @Override
    public List<Compiled> compile(List<SourceFile> sources, Classes functions) {
        try (KotlinCompiler compiler = new KotlinCompiler(Api.classes().and(functions))) {
            List<Compiled> results = new ArrayList<>();
            for (SourceFile source : sources) {
                results.add(compiler.compile(source));
            }
            return results;
        } catch (IOException failure) {
            throw new Refusal("Cannot compile Kotlin in " + System.getProperty("java.io.tmpdir") + ": "
                    + IoErrors.reason(failure));
        }
    }
}
