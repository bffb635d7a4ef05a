package dev.gsfn.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.config.SourceFile;
import dev.gsfn.guard.Classes;
import dev.gsfn.problem.Problem;
import dev.gsfn.problem.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles Java in memory, against the JDK, the {@link Api} and the given classes alone. It runs no user code. */
public final class JavaSources {
    private static final List<String> OPTIONS = List.of(
            "--release",
            "17",
            "-proc:none",
            "-g",
            "-parameters",
            "-Xlint:none",
            "-Xmaxerrs",
            "10000",
            // Linking a concatenation at its first use would cost a short command tens of milliseconds.
            "-XDstringConcat=inline");

    private JavaSources() {}

    /** Compiles files that may use one another, or refuses them with every problem. */
    public static Classes compile(List<SourceFile> sources, Classes classpath) {
        if (sources.isEmpty()) {
            return Classes.NONE;
        }
        JavaCompiler compiler = compiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (JavaFileManager platform = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            MemoryFiles files = new MemoryFiles(platform, Api.classes().and(classpath));
            List<JavaSource> units = sources.stream().map(JavaSource::new).toList();
            JavaCompiler.CompilationTask task =
                    compiler.getTask(Writer.nullWriter(), files, diagnostics, OPTIONS, null, units);
            boolean compiled = task.call();
            Refusal.ifAny(diagnostics.getDiagnostics().stream()
                    .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                    .map(JavaSources::problem)
                    .toList());
            if (!compiled) {
                throw new Refusal("Cannot compile: javac gave up, as it does on an expression nested thousands deep");
            }
            return sources.stream().map(source -> files.written(source.path())).reduce(Classes.NONE, Classes::and);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Compiles files that cannot see one another, and so may declare the same class. The results keep their order. */
    public static List<Compiled> compileEach(List<SourceFile> sources, Classes classpath) {
        return sources.stream().map(source -> compileAlone(source, classpath)).toList();
    }

    private static Compiled compileAlone(SourceFile source, Classes classpath) {
        try {
            return new Compiled(source, compile(List.of(source), classpath), List.of());
        } catch (Refusal refusal) {
            return new Compiled(source, Classes.NONE, refusal.problems());
        }
    }

    static JavaCompiler compiler() {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new Refusal("Cannot compile: the Java in " + System.getProperty("java.home")
                    + " has no compiler; install a JDK, 17 or later, and point JAVA_HOME to it");
        }
        return compiler;
    }

    private static Problem problem(Diagnostic<? extends JavaFileObject> diagnostic) {
        String message = diagnostic
                .getMessage(Locale.ROOT)
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                .collect(Collectors.joining("; "));
        return diagnostic.getSource() instanceof JavaSource source
                ? source.problem(diagnostic.getPosition(), message)
                : Problem.of(message);
    }
}
