package dev.gsfn.guard;

import org.jspecify.annotations.Nullable;

/** Calls one piece of user code. The arguments already have the classes that it takes. */
@FunctionalInterface
public interface Invoker {
    @Nullable
    Object invoke(@Nullable Object[] arguments) throws Throwable;
}
