package dev.gsfn.cli.output;

import dev.gsfn.pipeline.Project;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Repeats problems as GitHub Actions commands, which put them beside the lines of a pull request. */
public final class Annotations {
    private Annotations() {}

    /** Prints nothing outside GitHub Actions. The runner reads both streams, so standard output stays for data. */
    public static void print(Printer err, Map<String, String> environment, Path folder, List<Problem> problems) {
        if (!"true".equals(environment.get("GITHUB_ACTIONS"))) {
            return;
        }
        Path root = Project.find(folder).map(Project::root).orElse(folder);
        Path workspace = folder.resolve(environment.getOrDefault("GITHUB_WORKSPACE", root.toString()));
        for (Problem problem : problems) {
            Location location = problem.location();
            if (location != null) {
                String file =
                        workspace.relativize(root.resolve(location.file())).toString();
                err.line("::error file="
                        + escape(file.replace('\\', '/')).replace(":", "%3A").replace(",", "%2C")
                        + (location.line() > 0 ? ",line=" + location.line() : "")
                        + (location.column() > 0 ? ",col=" + location.column() : "")
                        + "::" + escape(problem.message()));
            }
        }
    }

    private static String escape(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }
}
