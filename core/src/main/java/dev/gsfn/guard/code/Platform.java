package dev.gsfn.guard.code;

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
        ClassLoader loader = isLibrary(name) ? Platform.class.getClassLoader() : ClassLoader.getPlatformClassLoader();
        try {
            addLineage(Class.forName(name.replace('/', '.'), false, loader), names);
            names.add("java/lang/Object");
            return names;
        } catch (ClassNotFoundException | LinkageError missing) {
            return Set.of();
        }
    }

    private static void addLineage(@Nullable Class<?> type, Set<String> names) {
        if (type != null && names.add(type.getName().replace('.', '/'))) {
            addLineage(type.getSuperclass(), names);
            for (Class<?> implemented : type.getInterfaces()) {
                addLineage(implemented, names);
            }
        }
    }
}
