package dev.gsfn.cli.review;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gsfn.pipeline.diff.DiffReport;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of a diff's JSON object. */
final class DiffJson {
    private DiffJson() {}

    static void write(DiffReport report, JsonGenerator json) throws IOException {
        json.writeStringField("base", report.base());
        json.writeStringField("head", report.head());
        json.writeNumberField("rows", report.rows());
        json.writeNumberField("changed", report.changed());
        json.writeNumberField("unreadable", report.unreadable());
        json.writeArrayFieldStart("entities");
        for (DiffReport.EntityDiff entity : report.entities()) {
            json.writeStartObject();
            json.writeStringField("entity", entity.name());
            json.writeNumberField("rows", entity.rows());
            json.writeNumberField("changed", entity.changed());
            json.writeNumberField("failedOnBoth", entity.failedOnBoth());
            json.writeStringField("cause", entity.cause());
            json.writeArrayFieldStart("findings");
            for (DiffReport.Finding finding : entity.findings()) {
                write(finding, entity.rows(), json);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void write(DiffReport.Finding finding, long rows, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("effect", finding.effect().name().toLowerCase(Locale.ROOT));
        json.writeStringField("column", finding.column());
        json.writeStringField("detail", finding.detail());
        json.writeNumberField("rows", finding.rows());
        json.writeNumberField("share", (double) finding.rows() / rows);
        json.writeArrayFieldStart("examples");
        for (DiffReport.Example example : finding.examples()) {
            json.writeStartObject();
            json.writeStringField("file", example.location().file());
            json.writeNumberField("line", example.location().line());
            writeValue("base", example.base(), json);
            writeValue("head", example.head(), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeValue(String name, @Nullable String value, JsonGenerator json) throws IOException {
        if (value != null) {
            json.writeFieldName(name);
            json.writeRawValue(value);
        }
    }
}
