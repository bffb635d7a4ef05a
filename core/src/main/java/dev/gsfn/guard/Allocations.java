package dev.gsfn.guard;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** The JVM's count of the bytes that a thread has allocated. It is slow to load, so only the watchdog does. */
final class Allocations {
    private static final @Nullable ThreadMXBean THREADS = threads();

    private Allocations() {}

    /** Always 0 on a JVM that does not count, where only large arrays and texts are held to the limit. */
    static long of(Thread thread) {
        return THREADS == null ? 0 : THREADS.getThreadAllocatedBytes(thread.getId());
    }

    private static @Nullable ThreadMXBean threads() {
        return ModuleLayer.boot().findModule("jdk.management").isPresent()
                        && ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                        && threads.isThreadAllocatedMemorySupported()
                ? threads
                : null;
    }
}
