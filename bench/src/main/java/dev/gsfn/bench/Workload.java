package dev.gsfn.bench;

import dev.gsfn.bench.events.Debezium;
import dev.gsfn.bench.events.OrderChange;
import dev.gsfn.bench.events.Orders;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One row of the table of widths.
 *
 * @param files written over a copy of the project
 * @param saved a shell command that turns the file $0 into the input $1, as users would have it
 * @param command the shell command to time, in which "$@" starts gsfn, $in is the inputs and $out the output
 * @param megabytes the usual size, before any compression
 */
record Workload(
        String title,
        Supplier<Supplier<String>> events,
        String project,
        Map<String, String> files,
        String saved,
        String command,
        int megabytes) {
    private static final String RUN = "exec \"$@\" run $in -o \"$out\"";

    static Workload of(String title, Supplier<Supplier<String>> events) {
        return new Workload(title, events, "orders", Map.of(), "mv \"$0\" \"$1\"", RUN, 800);
    }

    static Workload orders(String title, Function<OrderChange, String> spelling) {
        return of(title, () -> Orders.as(spelling));
    }

    static Workload orders(String title) {
        return orders(title, Debezium.BARE);
    }

    Workload in(String otherProject) {
        return new Workload(title, events, otherProject, files, saved, command, megabytes);
    }

    Workload with(Map<String, String> otherFiles) {
        return new Workload(title, events, project, otherFiles, saved, command, megabytes);
    }

    Workload savedBy(String shell) {
        return new Workload(title, events, project, files, shell, command, megabytes);
    }

    Workload runBy(String shell) {
        return new Workload(title, events, project, files, saved, shell, megabytes);
    }

    Workload options(String options) {
        return runBy(RUN + " " + options);
    }

    /** For work that is too slow to be given the usual size. */
    Workload sized(int otherMegabytes) {
        return new Workload(title, events, project, files, saved, command, otherMegabytes);
    }

    Workload failing() {
        return options("--on-error continue --dead-letter \"$letters\"");
    }
}
