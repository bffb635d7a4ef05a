package dev.gsfn.scripts.kotlin;

import dev.gsfn.compile.Compiled;
import dev.gsfn.config.SourceFile;
import dev.gsfn.guard.Classes;
import dev.gsfn.problem.Location;
import dev.gsfn.problem.Problem;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import kotlin.Unit;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.common.arguments.K2JVMCompilerArguments;
import org.jetbrains.kotlin.cli.common.messages.CompilerMessageSeverity;
import org.jetbrains.kotlin.cli.common.messages.CompilerMessageSourceLocation;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.jetbrains.kotlin.config.Services;
import org.jspecify.annotations.Nullable;

/** Runs kotlinc, which only works on files, in a temporary folder. */
final class KotlinCompiler implements Closeable {
    private static final List<String> OPTIONS = List.of(
            "-no-stdlib",
            "-no-reflect",
            "-nowarn",
            "-module-name",
            "main",
            "-Xjdk-release=17",
            "-Xstring-concat=inline",
            "-Xdisable-default-scripting-plugin");

    private final Classes classpath;
    private final Path folder;

    KotlinCompiler(Classes classpath) throws IOException {
        this.classpath = classpath;
        this.folder = Files.createTempDirectory("gsfn-kotlin");
    }

    Compiled compile(SourceFile source) throws IOException {
        Path jar = folder.resolve("classpath.jar");
        if (Files.notExists(jar)) {
            Files.write(jar, classpath.toJar());
        }
        Path work = Files.createTempDirectory(folder, "udf");
        Path file = Files.writeString(
                work.resolve(Path.of(source.path()).getFileName().toString()), source.text());
        Path output = work.resolve("classes.jar");
        List<String> words = new ArrayList<>(OPTIONS);
        words.addAll(List.of(
                "-classpath", standardLibrary() + File.pathSeparator + jar, "-d", output.toString(), file.toString()));

        K2JVMCompiler compiler = new K2JVMCompiler();
        K2JVMCompilerArguments arguments = compiler.createArguments();
        compiler.parseArguments(words.toArray(String[]::new), arguments);
        Errors errors = new Errors(source, new ArrayList<>());
        if (compiler.exec(errors, Services.EMPTY, arguments) != ExitCode.OK) {
            return new Compiled(source, Classes.NONE, errors.problems());
        }
        return new Compiled(source, Classes.fromJar(Files.readAllBytes(output)).compiledFrom(source.path()), List.of());
    }

    private static Path standardLibrary() throws IOException {
        try {
            return Path.of(Unit.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException malformed) {
            throw new IOException(malformed);
        }
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private record Errors(SourceFile source, List<Problem> problems) implements MessageCollector {
        @Override
        public void report(
                CompilerMessageSeverity severity, String message, @Nullable CompilerMessageSourceLocation place) {
            if (severity.isError()) {
                Location location = place == null
                        ? Location.of(source.path())
                        : new Location(source.path(), Math.max(0, place.getLine()), Math.max(0, place.getColumn()));
                problems.add(source.problem(location, message.strip().replaceAll("\\s*\\R\\s*", " ")));
            }
        }

        @Override
        public boolean hasErrors() {
            return !problems.isEmpty();
        }

        @Override
        public void clear() {
            problems.clear();
        }
    }
}
