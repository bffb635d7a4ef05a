package dev.gsfn.scripts;

import static java.util.Objects.requireNonNull;

import dev.gsfn.function.CustomFunction;
import dev.gsfn.function.Signature;
import dev.gsfn.function.call.JavaTypes;
import dev.gsfn.function.udf.ColumnValues;
import dev.gsfn.guard.Caller;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.Conversions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The version's functions, as a script calls them. Each call is guarded like a binding's. */
public final class ExportedFunctions {
    private final Map<String, CustomFunction> byName = new TreeMap<>();
    private final Supplier<Caller> caller;

    ExportedFunctions(List<CustomFunction> functions, Supplier<Caller> caller) {
        functions.forEach(function -> byName.put(function.signature().name(), function));
        this.caller = caller;
    }

    public Set<String> names() {
        return byName.keySet();
    }

    /** Converts the arguments where nothing is lost, and gives the result as a value that a column can hold. */
    public @Nullable Object call(String name, List<@Nullable Object> arguments) {
        CustomFunction function = requireNonNull(byName.get(name));
        List<Signature.Parameter> parameters = function.signature().parameters();
        if (arguments.size() != parameters.size()) {
            throw new EventFailure(wrongCount(function.signature(), arguments.size()));
        }
        try {
            @Nullable Object[] converted = new Object[parameters.size()];
            Arrays.setAll(
                    converted,
                    index -> Conversions.toParameter(arguments.get(index), parameterClass(parameters.get(index))));
            return caller.get()
                    .call(given -> ColumnValues.plain(function.invoker().invoke(given)), converted);
        } catch (EventFailure failure) {
            throw failure.within("function " + name);
        }
    }

    private static Class<?> parameterClass(Signature.Parameter parameter) {
        Class<?> type = JavaTypes.parameter(parameter.type());
        if (type == null) {
            throw new EventFailure(
                    "a script cannot pass a " + parameter.type() + "; take a type such as String, Long or BigDecimal");
        }
        return type;
    }

    static String wrongCount(Signature signature, int given) {
        int count = signature.parameters().size();
        return signature.name() + " takes " + count + (count == 1 ? " argument" : " arguments") + ", not " + given;
    }
}
