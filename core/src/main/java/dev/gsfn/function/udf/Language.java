package dev.gsfn.function.udf;

import dev.gsfn.compile.Compiled;
import dev.gsfn.config.SourceFile;
import dev.gsfn.function.CustomFunction;
import dev.gsfn.guard.Classes;
import java.util.List;

/** A language that UDFs are written in. Java is built in; {@link Languages} finds the others as services. */
public interface Language {
    /** How its files' names end, with the dot. */
    String suffix();

    /**
     * Compiles or checks each file on its own, running none of its code. The results keep the files' order; a script
     * has no classes.
     *
     * @param functions the version that the files may call
     */
    List<Compiled> compile(List<SourceFile> sources, Classes functions);

    /** A language whose files run from their source, so that it is needed at run time too. */
    interface Interpreted extends Language {
        UdfFile load(SourceFile source, List<CustomFunction> functions);
    }
}
