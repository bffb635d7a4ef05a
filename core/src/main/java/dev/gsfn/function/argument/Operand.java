package dev.gsfn.function.argument;

import dev.gsfn.function.Expression;
import dev.gsfn.function.Scope;
import dev.gsfn.problem.EventFailure;
import org.jspecify.annotations.Nullable;

/** An argument that is ready to evaluate. Its failures say which argument of which function it is. */
public record Operand(Expression expression, String label) {
    public @Nullable Object evaluate(Scope scope) {
        try {
            // Most arguments are of these two classes. Naming them lets the JIT inline their code.
            if (expression instanceof ConvertedColumn column) {
                return column.evaluate(scope);
            }
            return expression instanceof Constant constant ? constant.value() : expression.evaluate(scope);
        } catch (EventFailure failure) {
            throw failure.within(label);
        }
    }
}
