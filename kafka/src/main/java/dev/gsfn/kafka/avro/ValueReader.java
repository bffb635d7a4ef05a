package dev.gsfn.kafka.avro;

import dev.gsfn.format.framing.RecordReader;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Literal;
import dev.gsfn.json.ObjectNames;
import dev.gsfn.json.OutlinedLines;
import dev.gsfn.kafka.avro.ConnectSchemas.EntryStyle;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.value.PlainValues;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the values of one Avro type, and writes them as Kafka's JsonConverter does. Any thread may use it. */
final class ValueReader {
    private static final Literal TRUE = Literal.of("true");
    private static final Literal FALSE = Literal.of("false");

    private final Schema.Type type;

    /** A record's fields, a union's branches, or the one type of an array's items or a map's values. */
    private final ValueReader[] parts;

    /** The names of a record's fields. Null for any other type, and for a record that holds an entry of a map. */
    private final @Nullable ObjectNames fields;

    /** The text before, between and after an entry's key and value, or the text of each enum symbol. */
    private final Literal[] texts;

    private final @Nullable EntryStyle entryStyle;
    private final int fixedSize;

    /** The brackets around the items of an array or a map. */
    private final char open;

    private final char close;

    ValueReader(Schema schema) {
        this(schema, null);
    }

    /**
     * @param entryStyle set only for a record that holds one entry of a map with non-text keys
     */
    private ValueReader(Schema schema, @Nullable EntryStyle entryStyle) {
        this.entryStyle = entryStyle;
        type = schema.getType();
        fixedSize = type == Schema.Type.FIXED ? schema.getFixedSize() : 0;
        EntryStyle items = ConnectSchemas.entryStyleOf(schema);
        boolean isObject = type != Schema.Type.ARRAY || items == EntryStyle.MEMBER;
        open = isObject ? '{' : '[';
        close = isObject ? '}' : ']';
        parts = partsOf(schema).stream()
                .map(part -> new ValueReader(part, items))
                .toArray(ValueReader[]::new);
        fields = type == Schema.Type.RECORD && entryStyle == null
                ? new ObjectNames(
                        schema.getFields().stream().map(Schema.Field::name).toList())
                : null;
        texts = textsOf(schema, entryStyle).stream().map(Literal::of).toArray(Literal[]::new);
    }

    private static List<Schema> partsOf(Schema schema) {
        return switch (schema.getType()) {
            case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
            case UNION -> schema.getTypes();
            case ARRAY -> List.of(schema.getElementType());
            case MAP -> List.of(schema.getValueType());
            default -> List.of();
        };
    }

    private static List<String> textsOf(Schema schema, @Nullable EntryStyle entryStyle) {
        if (entryStyle != null) {
            return entryStyle == EntryStyle.MEMBER ? List.of("", ":", "") : List.of("[", ",", "]");
        }
        return schema.getType() == Schema.Type.ENUM
                ? schema.getEnumSymbols().stream().map(PlainValues::toJson).toList()
                : List.of();
    }

    /** Returns the value's outline, if it is a record. */
    int write(AvroInput in, OutlinedLines lines) {
        if (fields != null) {
            return writeRecord(fields, in, lines);
        }
        JsonWriter out = lines.out();
        switch (type) {
            case UNION -> {
                return branch(in).write(in, lines);
            }
            case STRING -> writeText(in, lines);
            case INT, LONG -> out.number(in.number());
            case NULL -> out.raw(Literal.NULL);
            case BOOLEAN -> out.raw(in.littleEndian(1) == 0 ? FALSE : TRUE);
            case BYTES -> writeBase64(in, in.number(), out);
            case FIXED -> writeBase64(in, fixedSize, out);
            case ENUM -> out.raw(texts[in.choice(texts.length)]);
            case FLOAT -> writeFloating(Float.intBitsToFloat((int) in.littleEndian(Float.BYTES)), out);
            case DOUBLE -> writeFloating(Double.longBitsToDouble(in.littleEndian(Double.BYTES)), out);
            case RECORD -> writeEntry(in, lines);
            default -> writeItems(in, lines);
        }
        return OutlinedLines.NONE;
    }

    /** The reader of the next value: a union's branch, or else this one. */
    private ValueReader branch(AvroInput in) {
        return type == Schema.Type.UNION ? parts[in.choice(parts.length)] : this;
    }

    private int writeRecord(ObjectNames names, AvroInput in, OutlinedLines lines) {
        int record = lines.open(names);
        for (int index = 0; index < parts.length; index++) {
            JsonWriter out = lines.name(record, names, index);
            ValueReader field = parts[index].branch(in);
            // Most fields are text or whole numbers, which are worth saving a call for.
            if (field.type == Schema.Type.STRING) {
                writeText(in, lines);
            } else if (field.type == Schema.Type.LONG || field.type == Schema.Type.INT) {
                out.number(in.number());
            } else {
                lines.nest(record, index, field.write(in, lines));
            }
        }
        return lines.close(record, names);
    }

    private static void writeText(AvroInput in, OutlinedLines lines) {
        int start = in.take(in.number());
        lines.text(in.bytes, start, in.position());
    }

    private void writeEntry(AvroInput in, OutlinedLines lines) {
        int key = lines.out().raw(texts[0]).size();
        lines.drop(parts[0].write(in, lines));
        // A member's name must be a string, but the key may be null.
        if (entryStyle == EntryStyle.MEMBER && lines.out().reserve(0)[key] != '"') {
            lines.requireScan();
        }
        lines.out().raw(texts[1]);
        lines.drop(parts[1].write(in, lines));
        lines.out().raw(texts[2]);
    }

    private static void writeFloating(Number number, JsonWriter out) {
        if (Double.isFinite(number.doubleValue())) {
            out.raw(number.toString());
        } else {
            out.string(number.toString());
        }
    }

    private static void writeBase64(AvroInput in, long count, JsonWriter out) {
        int start = in.take(count);
        out.base64(in.bytes, start, in.position());
    }

    private void writeItems(AvroInput in, OutlinedLines lines) {
        JsonWriter out = lines.out();
        int start = out.raw(open).size();
        for (long count = in.blockCount(); count != 0; count = in.blockCount()) {
            for (long item = 0; item < count; item++) {
                if (type == Schema.Type.MAP) {
                    writeText(in, lines);
                    out.raw(':');
                }
                lines.drop(parts[0].write(in, lines));
                // A null takes no bytes, so with a damaged count the loop would never run out of data.
                if (out.raw(',').size() - start > RecordReader.LARGEST_EVENT) {
                    throw new EventFailure(RecordReader.tooLarge());
                }
            }
        }
        out.close(close);
    }

    void skip(AvroInput in) {
        ValueReader reader = branch(in);
        switch (reader.type) {
            case INT, LONG -> in.number();
            case ENUM -> in.choice(reader.texts.length);
            case STRING, BYTES -> in.take(in.number());
            case BOOLEAN -> in.take(1);
            case FLOAT -> in.take(Float.BYTES);
            case DOUBLE -> in.take(Double.BYTES);
            case FIXED -> in.take(reader.fixedSize);
            case RECORD -> {
                for (ValueReader field : reader.parts) {
                    field.skip(in);
                }
            }
            case ARRAY, MAP -> reader.writeItems(in, new OutlinedLines());
            default -> {}
        }
    }
}
