package dev.gsfn.scripts;

import dev.gsfn.config.SourceFile;
import dev.gsfn.function.udf.RowValues;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Carries rows into one context of a script, and results out of it. */
public interface Bridge {
    /** Runs the script's top level. */
    void load(SourceFile script);

    /** The script's line at which an error arose, where the language knows better than the polyglot stack; else 0. */
    default int lineOf(Value error, SourceFile script) {
        return 0;
    }

    /** The script's function of this name, if it has one. */
    @Nullable
    Value hook(String name);

    /**
     * Calls a function with these rows as its arguments. What it does to them is done to the maps.
     *
     * @param rows of which the last is the one that the function is expected to return
     * @param deletes whether the change is a delete, whose values may be filler
     * @return one of the rows, a new map, or null
     */
    @Nullable
    Map<String, @Nullable Object> call(Value hook, List<RowValues> rows, boolean deletes);
}
