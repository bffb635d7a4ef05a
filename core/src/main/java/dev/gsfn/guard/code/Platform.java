package dev.gsfn.guard.code;

import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The classes outside the user's own that user code can see: the JDK's, and a few libraries. */
public final class Platform {
    private static final List<String> LIBRARIES = List.of(
            "com/molo17/gluesync/commons/",
            "dev/gsfn/guard/",
            "kotlin/",
            "org/apache/ignite/table/",
            "org/gridgain/dr/conversion/",
            "org/slf4j/");

    private Platform() {}

    /** Whether the name is in a package that gsfn's own loader serves to user code. */
    public static boolean isLibrary(String name) {
        for (String library : LIBRARIES) {
            if (name.startsWith(library)) {
                return true;
            }
        }
        return false;
    }

    /** The name and those of all its supertypes, or nothing if there is no such class. */
    public static Set<String> lineage(String name) {
        Set<String> names = new LinkedHashSet<>();
        for (Class<?> type : types(name)) {
            names.add(type.getName().replace('.', '/'));
        }
        return names;
    }

    /** Whether the class or a supertype has a method of that name, which a user's method may then override. */
    public static boolean hasMethod(String name, String methodName) {
        for (Class<?> type : types(name)) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(methodName)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Set<Class<?>> types(String name) {
        Set<Class<?>> types = new LinkedHashSet<>();
        ClassLoader loader = isLibrary(name) ? Platform.class.getClassLoader() : ClassLoader.getPlatformClassLoader();
        try {
            addTypes(Class.forName(name.replace('/', '.'), false, loader), types);
            types.add(Object.class);
            return types;
        } catch (ClassNotFoundException | LinkageError missing) {
            return Set.of();
        }
    }

    private static void addTypes(@Nullable Class<?> type, Set<Class<?>> types) {
        if (type != null && types.add(type)) {
            addTypes(type.getSuperclass(), types);
            for (Class<?> implemented : type.getInterfaces()) {
                addTypes(implemented, types);
            }
        }
    }
}
