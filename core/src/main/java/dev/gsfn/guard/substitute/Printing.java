package dev.gsfn.guard.substitute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.guard.Checks;
import java.io.OutputStream;
import java.io.PrintStream;

/** Sends what user code prints to the log, since standard output carries the events. */
public final class Printing {
    private static final PrintStream OUT = stream("System.out");
    private static final PrintStream ERR = stream("System.err");

    private Printing() {}

    public static PrintStream out() {
        return OUT;
    }

    public static PrintStream err() {
        return ERR;
    }

    public static PrintStream printf(PrintStream stream, String format, Object[] arguments) {
        return stream.append(Defaults.format(format, arguments));
    }

    public static void printStackTrace(Throwable thrown) {
        thrown.printStackTrace(ERR);
    }

    private static PrintStream stream(String name) {
        OutputStream log = new OutputStream() {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                Checks.print(name, bytes, start, start + length);
            }
        };
        return new PrintStream(log, false, UTF_8) {
            /** Every call shares the stream, so none may close it. */
            @Override
            public void close() {}
        };
    }
}
