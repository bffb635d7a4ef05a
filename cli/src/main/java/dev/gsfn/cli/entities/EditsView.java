package dev.gsfn.cli.entities;

import dev.gsfn.cli.Invocation;
import dev.gsfn.cli.output.JsonOption;
import dev.gsfn.config.CallWriter;
import dev.gsfn.config.EntityReader;
import dev.gsfn.pipeline.entity.Edit;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Reports the bindings that were saved or removed. */
final class EditsView {
    private EditsView() {}

    static void show(List<Edit> edits, String verb, JsonOption json, Invocation invocation) throws IOException {
        if (!json.wanted()) {
            for (Edit edit : edits) {
                invocation
                        .err()
                        .line(verb + " in " + edit.file().path() + ": " + edit.column()
                                + (edit.type() == null ? "" : " " + edit.type()) + " = "
                                + CallWriter.text(edit.call()));
            }
            return;
        }
        json.print(invocation.out(), report -> {
            report.writeStartArray();
            for (Edit edit : edits) {
                report.writeStartObject();
                report.writeStringField(
                        "entity", EntityReader.nameOf(edit.file().path()));
                report.writeStringField("file", edit.file().path());
                report.writeStringField("column", edit.column());
                report.writeStringField("call", CallWriter.text(edit.call()));
                report.writeStringField("type", Objects.toString(edit.type(), null));
                report.writeEndObject();
            }
            report.writeEndArray();
        });
    }
}
