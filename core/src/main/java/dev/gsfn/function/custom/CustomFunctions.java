package dev.gsfn.function.custom;

import dev.gsfn.function.CustomFunction;
import dev.gsfn.guard.Classes;
import dev.gsfn.guard.GuardedCode;
import dev.gsfn.guard.code.ClassIndex;
import dev.gsfn.guard.code.UserMethod;
import dev.gsfn.guard.state.KeptState;
import dev.gsfn.problem.Problem;
import dev.gsfn.problem.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.tree.ClassNode;

/** The functions that one version exports. */
public final class CustomFunctions {
    private final GuardedCode code;
    private final List<CustomFunction> all = new ArrayList<>();
    private final List<Problem> state = new ArrayList<>();

    private CustomFunctions(GuardedCode code, Collection<Export> exports) {
        this.code = code;
        KeptState kept = new KeptState(code.index());
        for (Export export : exports) {
            List<Problem> reached = kept.reachedBy(export.method());
            state.addAll(reached);
            all.add(new CustomFunction(
                    export.signature(), all.size(), code.invoker(export.method()), !reached.isEmpty()));
        }
    }

    /** Checks the guard and the rules of exporting, and refuses with every problem. It runs no user code. */
    public static CustomFunctions of(Classes classes) {
        List<Problem> problems = new ArrayList<>();
        GuardedCode code;
        try {
            code = GuardedCode.of(classes);
        } catch (Refusal refusal) {
            problems.addAll(refusal.problems());
            exports(new ClassIndex(classes.files(), null), problems);
            throw new Refusal(problems);
        }
        Collection<Export> exports = exports(code.index(), problems);
        Refusal.ifAny(problems);
        return new CustomFunctions(code, exports);
    }

    /** In name order. */
    public List<CustomFunction> all() {
        return Collections.unmodifiableList(all);
    }

    /** A note for each field that makes a function stateful, with its file and line. */
    public List<Problem> state() {
        return state.stream().distinct().toList();
    }

    /** The version's classes, on top of which UDFs are loaded. */
    public GuardedCode code() {
        return code;
    }

    private static Collection<Export> exports(ClassIndex index, List<Problem> problems) {
        Map<String, Export> exports = new TreeMap<>();
        for (ClassNode type : index.own()) {
            for (UserMethod method : UserMethod.allOf(type)) {
                Export export = Export.of(method);
                if (export == null) {
                    continue;
                }
                String fault = export.fault();
                if (fault != null) {
                    problems.add(export.problem(fault));
                }
                Export first = exports.putIfAbsent(export.signature().name(), export);
                if (first != null) {
                    problems.add(
                            export.problem(
                                    "the function at " + first.method().location()
                                            + " has that name already; give one of them another with @GsFunction(name = \"...\")"));
                }
            }
        }
        return exports.values();
    }
}
