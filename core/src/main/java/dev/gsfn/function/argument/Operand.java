package dev.gsfn.function.argument;

import dev.gsfn.function.Expression;
import dev.gsfn.function.Scope;
import dev.gsfn.problem.EventFailure;
import org.jspecify.annotations.Nullable;

/** An argument that is ready to evaluate. Its failures say which argument of which function it is. */
public record Operand(Expression expression, String label) {
    public @Nullable Object evaluate(Scope scope) {
        try {
            return expression.evaluate(scope);
        } catch (EventFailure failure) {
            throw failure.within(label);
        }
    }
}
