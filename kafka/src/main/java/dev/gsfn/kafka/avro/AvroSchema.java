package dev.gsfn.kafka.avro;

import dev.gsfn.json.Literal;
import dev.gsfn.json.ObjectNames;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.value.PlainValues;
import java.util.List;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** A writer's schema, ready to turn its data into the JSON that Kafka's JsonConverter writes. Any thread may use it. */
public final class AvroSchema {
    /** Roughly how many bytes of JSON each byte of Avro becomes, including names. */
    private static final int GROWTH = 4;

    private final int schemaBytes;
    private final ObjectNames wrapper;
    private final ValueReader reader;

    private AvroSchema(Schema schema) {
        // This comes first, since it refuses schemas that the reader cannot handle, such as a recursive record.
        Literal connect = Literal.of(PlainValues.toJson(ConnectSchemas.of(schema)));
        schemaBytes = connect.length();
        wrapper = new ObjectNames(List.of("schema", "payload"), Map.of("schema", connect));
        reader = new ValueReader(schema);
    }

    /**
     * A schema that cannot be used is an {@link EventFailure}.
     *
     * @param references the schemas whose types it uses, in dependency order
     */
    public static AvroSchema parse(String text, List<String> references) {
        Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
        Schema schema;
        try {
            references.forEach(parser::parse);
            schema = parser.parse(text);
        } catch (RuntimeException wrong) {
            // The parser throws many kinds of exception. An undefined name, for example, is a NullPointerException.
            String reason =
                    String.valueOf(wrong.getMessage()).lines().findFirst().orElse("");
            throw new EventFailure(
                    "it is not a valid Avro schema (" + reason.substring(0, Math.min(reason.length(), 200)) + ")");
        }
        return new AvroSchema(schema);
    }

    /** Estimates the JSON size of some values that take this many Avro bytes in all. */
    public long jsonSize(long values, int avroBytes) {
        return values * schemaBytes + (long) GROWTH * avroBytes;
    }

    /** Writes the one value that these bytes hold, and returns its outline. If they hold anything else, that is an {@link EventFailure}. */
    public int write(byte[] bytes, int start, int end, OutlinedLines lines) {
        AvroInput in = new AvroInput(bytes, start, end);
        int outline = write(in, lines);
        in.requireEnd();
        return outline;
    }

    int write(AvroInput in, OutlinedLines lines) {
        int object = lines.open(wrapper);
        // The schema is a fixed value, so it is written along with its name.
        lines.name(object, wrapper, 0);
        lines.name(object, wrapper, 1);
        lines.nest(object, 1, reader.write(in, lines));
        return lines.close(object, wrapper);
    }

    void skip(AvroInput in) {
        reader.skip(in);
    }
}
