package dev.gsfn.bench;

import dev.gsfn.bench.events.EventFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times each workload on ten events, at its usual size and at ten times that. */
record Width(Bench bench) implements Part {

    @Override
    public Figures measure() throws IOException, InterruptedException {
        Figures figures = new Figures(
                "Workload",
                "10 events",
                "Usual size",
                "Time",
                "MB/s",
                "Of the first row's",
                "10x the size",
                "Resident, MiB");
        double reference = 0;
        for (Workload workload : Workloads.all(bench.checkout().resolve("bench/projects/orders"))) {
            Path project = bench.project(workload.project(), workload.files());
            EventFiles.write(generated(), workload.events().get(), 10);
            save(workload);
            Timing few = bench.time(command(workload, project, 1));
            EventFiles.fill(generated(), workload.events().get(), workload.megabytes() * 1_000_000L);
            double megabytes = Files.size(generated()) / 1e6;
            save(workload);
            Timing usual = bench.time(command(workload, project, 1));
            Timing tenfold = bench.time(command(workload, project, 10));
            double rate = megabytes / usual.seconds();
            reference = reference == 0 ? rate : reference;
            String resident = workload.command().contains("exec ")
                    ? usual.residentMebibytes() + ", then " + tenfold.residentMebibytes()
                    : "";
            figures.row(
                    workload.title(),
                    Figures.seconds(few.seconds()),
                    Figures.of("%.0f MB", megabytes),
                    Figures.seconds(usual.seconds()),
                    Figures.of(rate < 10 ? "%.1f" : "%.0f", rate),
                    Figures.of("%.0f%%", 100 * rate / reference),
                    Figures.seconds(tenfold.seconds()),
                    resident);
        }
        return figures;
    }

    private Path generated() {
        return bench.work().resolve("generated");
    }

    private void save(Workload workload) throws IOException, InterruptedException {
        Bench.delete(bench.work().resolve("in"));
        // Synced, or the disk would still be taking the input while the workload is timed.
        bench.time(List.of(
                "sh",
                "-c",
                workload.saved() + " && rm -f \"$0\" && sync",
                generated().toString(),
                bench.work().resolve("in").toString()));
    }

    /** Ten times the size is the input ten times over. Its output is discarded, or the disk would set the pace. */
    private List<String> command(Workload workload, Path project, int times) {
        String variables = "in='" + "../in ".repeat(times) + "' out=" + (times == 1 ? "../out" : "/dev/null")
                + " letters=../dead-letters; cd \"$3\"; ";
        List<String> command = new ArrayList<>(List.of("sh", "-c", variables + workload.command(), "sh"));
        command.addAll(bench.gsfn(project));
        return command;
    }
}
