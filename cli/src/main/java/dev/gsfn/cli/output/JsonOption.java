package dev.gsfn.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import picocli.CommandLine.Option;

/** The {@code --json} option, which each command with a report mixes in. */
public final class JsonOption {
    @Option(names = "--json", description = "Give the report as one JSON value.")
    private boolean wanted;

    public boolean wanted() {
        return wanted;
    }

    /** Prints what the report writes, on one line. */
    public void print(Printer out, Report report) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            report.write(json);
        }
        out.line(text.toString());
    }

    @FunctionalInterface
    public interface Report {
        void write(JsonGenerator json) throws IOException;
    }
}
