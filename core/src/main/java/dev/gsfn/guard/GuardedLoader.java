package dev.gsfn.guard;

import dev.gsfn.guard.code.UserMethod;
import org.jspecify.annotations.Nullable;

/** Defines the user's classes, with the guard's checks written in. */
final class GuardedLoader extends ClassLoader {
    /** Marks the frames of user code in a stack trace. */
    static final String NAME = "gsfn-user-code";

    private final Classes classes;
    private int invokers;

    GuardedLoader(Classes classes, @Nullable GuardedLoader parent) {
        super(NAME, parent == null ? GuardedLoader.class.getClassLoader() : parent);
        this.classes = classes;
    }

    /** Its own classes come first, so that a UDF's class hides a function class of its name, as it did in javac. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] file = classes.files().get(name.replace('.', '/'));
        if (file == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, file, 0, file.length);
    }

    /** The invoker joins the method's package, so neither the class nor the method need be public. */
    synchronized Invoker link(UserMethod method) throws ReflectiveOperationException {
        byte[] file = InvokerWriter.write(method.owner().name + "$$Invoker" + invokers++, method);
        return defineClass(null, file, 0, file.length)
                .asSubclass(Invoker.class)
                .getConstructor()
                .newInstance();
    }
}
