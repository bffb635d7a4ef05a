package dev.gsfn.cli;

import java.io.InputStream;
import java.io.OutputStream;

/** The three standard streams, unbuffered, and which of them are terminals. Only the launcher can tell that. */
public record Streams(
        InputStream in,
        OutputStream out,
        OutputStream err,
        boolean inIsTerminal,
        boolean outIsTerminal,
        boolean errIsTerminal) {}
