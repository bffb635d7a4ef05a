package dev.gsfn.kafka.topic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Literal;
import dev.gsfn.json.ObjectNames;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.json.Search;
import dev.gsfn.json.Whitespace;
import dev.gsfn.kafka.avro.AvroSchema;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.value.PlainValues;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes a record as one object of its topic, partition, offset, timestamp, key, value and headers. */
final class RecordLines {
    private static final ObjectNames WITHOUT_HEADERS = placeAnd("key", "value");
    private static final ObjectNames WITH_HEADERS = placeAnd("key", "value", "headers");
    private static final ObjectNames UNREADABLE = placeAnd("key_base64", "value_base64", "headers_base64");
    private static final int KEY_INDEX = 4;
    private static final int VALUE_INDEX = 5;
    private static final int HEADERS_INDEX = 6;

    private static final Literal HEADER = Literal.of("{\"key\":");
    private static final Literal VALUE = Literal.of(",\"value\":");

    private RecordLines() {}

    private static ObjectNames placeAnd(String... names) {
        return new ObjectNames(Stream.concat(Stream.of("topic", "partition", "offset", "timestamp"), Stream.of(names))
                .toList());
    }

    /** Returns the object's outline. A part that cannot be read is an {@link EventFailure}. */
    static int write(TopicRecord record, OutlinedLines lines) {
        ObjectNames names = record.headers().isEmpty() ? WITHOUT_HEADERS : WITH_HEADERS;
        int object = writePlace(record, names, lines);
        try {
            lines.name(object, names, KEY_INDEX);
            lines.nest(object, KEY_INDEX, writePart(record.key(), lines));
        } catch (EventFailure failure) {
            throw failure.within("the key");
        }
        lines.name(object, names, VALUE_INDEX);
        lines.nest(object, VALUE_INDEX, writePart(record.value(), lines));
        if (!record.headers().isEmpty()) {
            writeHeaders(record, lines.name(object, names, HEADERS_INDEX), value -> writeHeaderValue(value, lines));
        }
        return lines.close(object, names);
    }

    /** Writes an unreadable record in full, so that its dead letter loses nothing. */
    static int writeUnreadable(TopicRecord record, OutlinedLines lines) {
        int object = writePlace(record, UNREADABLE, lines);
        PlainValues.write(record.key().bytes(), lines.name(object, UNREADABLE, KEY_INDEX));
        PlainValues.write(record.value().bytes(), lines.name(object, UNREADABLE, VALUE_INDEX));
        JsonWriter out = lines.name(object, UNREADABLE, HEADERS_INDEX);
        writeHeaders(record, out, value -> PlainValues.write(value.bytes(), out));
        return lines.close(object, UNREADABLE);
    }

    private static int writePlace(TopicRecord record, ObjectNames names, OutlinedLines lines) {
        int object = lines.open(names);
        lines.name(object, names, 0).raw(record.topic().json);
        lines.name(object, names, 1).number(record.partition());
        lines.name(object, names, 2).number(record.offset());
        lines.name(object, names, 3).number(record.timestamp());
        return object;
    }

    private static void writeHeaders(TopicRecord record, JsonWriter out, Consumer<TopicRecord.Part> writeValue) {
        out.raw('[');
        for (TopicRecord.Header header : record.headers()) {
            out.raw(HEADER).string(header.name()).raw(VALUE);
            writeValue.accept(header.value());
            out.raw('}').raw(',');
        }
        out.close(']');
    }

    /** Writes an object as it is and anything else as a string, as Kafka's tools do. Only Avro has an outline. */
    static int writePart(TopicRecord.Part part, OutlinedLines lines) {
        byte[] bytes = part.bytes();
        AvroSchema schema = part.schema();
        if (bytes == null) {
            lines.out().raw(Literal.NULL);
        } else if (schema != null) {
            return schema.write(bytes, part.start(), bytes.length, lines);
        } else if (isObject(bytes, part.start())) {
            int start = lines.out().size();
            keepOnOneLine(lines.out().raw(bytes, part.start(), bytes.length), start);
            lines.requireScan();
        } else if (isText(bytes, part.start())) {
            lines.text(bytes, part.start(), bytes.length);
        } else {
            throw new EventFailure(
                    "it is in an encoding that gsfn does not read, perhaps Protobuf, or Avro with no schema's id"
                            + " before it; have the connector write JSON, or Avro in Confluent's framing");
        }
        return OutlinedLines.NONE;
    }

    /** A header may hold any bytes, such as a trace's id. */
    private static void writeHeaderValue(TopicRecord.Part value, OutlinedLines lines) {
        byte[] bytes = value.bytes();
        AvroSchema schema = value.schema();
        JsonWriter out = lines.out();
        int start = out.size();
        if (bytes == null) {
            out.raw(Literal.NULL);
        } else if (schema != null) {
            schema.write(bytes, value.start(), bytes.length, lines);
            out.quoteFrom(start);
        } else if (isText(bytes, value.start())) {
            lines.text(bytes, value.start(), bytes.length);
        } else {
            PlainValues.write(bytes, out);
            out.raw(",\"encoding\":\"base64\"");
        }
    }

    private static boolean isObject(byte[] bytes, int start) {
        int at = start;
        while (at < bytes.length && Whitespace.is(bytes[at])) {
            at++;
        }
        return at < bytes.length && bytes[at] == '{';
    }

    /**
     * Replaces line feeds with carriage returns. JSON treats the two alike, and a carriage return starts no new line.
     */
    private static void keepOnOneLine(JsonWriter out, int start) {
        byte[] written = out.reserve(Long.BYTES);
        if (Search.countLineEnds(written, start, out.size()) > 0) {
            for (int at = start; at < out.size(); at++) {
                written[at] = written[at] == '\n' ? (byte) '\r' : written[at];
            }
        }
    }

    private static boolean isText(byte[] bytes, int start) {
        boolean isAscii = true;
        for (int at = start; at < bytes.length; at++) {
            if (bytes[at] >= 0 && bytes[at] < ' ' && !Whitespace.is(bytes[at])) {
                return false;
            }
            isAscii &= bytes[at] >= 0;
        }
        return isAscii || Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    }
}
