package dev.gsfn.json;

import dev.gsfn.cache.BudgetedCache;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** What one scanner has cached: the tree of names, the repeated values under them, and the layouts. */
final class KnownNames extends BudgetedCache {
    private volatile NamePath root = new NamePath();
    private volatile Map<List<String>, Layout> layouts = new HashMap<>();
    private volatile IdentityHashMap<ObjectNames, NamePath> outlined = new IdentityHashMap<>();

    NamePath root() {
        return root;
    }

    /** Objects that differ only in their white space share a layout. */
    Layout layoutOf(List<String> names) {
        Layout layout = layouts.get(names);
        if (layout == null) {
            layout = Layout.of(names);
            layouts.put(layout.names(), layout);
            charge(layout.weight());
        }
        return layout;
    }

    NamePath pathOf(ObjectNames object) {
        NamePath path = outlined.get(object);
        if (path == null) {
            path = new NamePath();
            for (String name : object.names) {
                path = path.add("", name);
            }
            outlined.put(object, path);
            charge((long) NamePath.BYTES * object.texts.length);
        }
        return path;
    }

    /** Accounts for something that was added under the root. */
    void grewBy(long bytes) {
        charge(bytes);
    }

    @Override
    protected void forget() {
        root = new NamePath();
        layouts = new HashMap<>();
        outlined = new IdentityHashMap<>();
    }
}
