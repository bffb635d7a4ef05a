package dev.gsfn.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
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

    /** Prints one object, whose fields the report writes. */
    public void printObject(Printer out, Report fields) throws IOException {
        print(out, json -> {
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
        });
    }

    public static void writeTexts(JsonGenerator json, String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    public static void writeNumbers(JsonGenerator json, String name, List<Integer> numbers) throws IOException {
        json.writeFieldName(name);
        json.writeArray(numbers.stream().mapToInt(Integer::intValue).toArray(), 0, numbers.size());
    }

    @FunctionalInterface
    public interface Report {
        void write(JsonGenerator json) throws IOException;
    }
}
