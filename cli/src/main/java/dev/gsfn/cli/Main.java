package dev.gsfn.cli;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.Locale;

/** The entry point: joins the process's streams to {@link Gsfn} and exits with its code. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Set here as well as in the launcher, so that user code sees the same defaults however gsfn was started.
        Locale.setDefault(Locale.US);
        System.setProperty("user.timezone", "UTC");
        Streams streams = new Streams(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("gsfn.terminal.in"),
                Boolean.getBoolean("gsfn.terminal.out"),
                Boolean.getBoolean("gsfn.terminal.err"));
        System.exit(new Gsfn(Path.of("").toAbsolutePath(), streams, System.getenv()).execute(arguments));
    }
}
