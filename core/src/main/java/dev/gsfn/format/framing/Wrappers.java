package dev.gsfn.format.framing;

import static java.util.Objects.requireNonNull;

import dev.gsfn.format.Frame;
import dev.gsfn.format.Message;
import dev.gsfn.format.ScalarEntries;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.JsonScanner;
import dev.gsfn.json.JsonValues;
import dev.gsfn.json.JsonWriter;
import dev.gsfn.json.Layout;
import dev.gsfn.json.Member;
import dev.gsfn.json.Splice;
import dev.gsfn.json.Whitespace;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.records.ValueTexts;
import dev.gsfn.row.BoundedCache;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes keys and values out of the objects that {@code kcat -J}, rpk, storage sinks and dead letters put around them. */
final class Wrappers {
    private static final Member KEY = new Member("key");
    private static final Member VALUE = new Member("value");
    private static final Member PAYLOAD = new Member("payload");
    private static final Member TOPIC = new Member("topic");
    private static final Member OFFSET = new Member("offset");
    private static final Member PARTITION = new Member("partition");
    private static final Member KEY_ERROR = new Member("key_error");
    private static final Member PAYLOAD_ERROR = new Member("payload_error");
    private static final Member HEADERS = new Member("headers");
    private static final Set<String> MEMBERS = Set.of(
            "key",
            "value",
            "payload",
            "headers",
            "topic",
            "partition",
            "offset",
            "timestamp",
            "timestampType",
            "ts",
            "tstype",
            "broker",
            "key_schema_id",
            "value_schema_id",
            "key_error",
            "payload_error");

    private final RecordReader reader;
    private final BoundedCache<Layout, Boolean> mayWrap =
            new BoundedCache<>(layout -> MEMBERS.containsAll(layout.names()));
    private final ScalarEntries scalars = new ScalarEntries();
    private @Nullable RecordReader innerReader;

    Wrappers(RecordReader reader) {
        this.reader = reader;
    }

    RecordReader innerReader() {
        if (innerReader == null) {
            innerReader = new RecordReader();
        }
        return innerReader;
    }

    Message unwrap(Message message, boolean holdsBareRows) {
        JsonObject outer = message.value();
        if (outer == null || message.frame() != Frame.NONE) {
            return message;
        }
        if (DeadLetter.is(outer)) {
            return DeadLetter.open(outer, reader);
        }
        return mayWrap.get(outer.layout()) ? open(message, outer, holdsBareRows) : message;
    }

    private Message open(Message message, JsonObject outer, boolean holdsBareRows) {
        boolean isFromKafka = outer.has(TOPIC) && outer.has(OFFSET);
        int valueIndex = outer.indexOf(outer.has(PAYLOAD) && isFromKafka ? PAYLOAD : VALUE);
        // rpk leaves the value out of a tombstone.
        boolean isWrapper =
                valueIndex >= 0 ? isFromKafka || !holdsBareRows : isFromKafka && outer.has(PARTITION) && outer.has(KEY);
        return isWrapper ? contents(outer, valueIndex, holdsBareRows) : message;
    }

    private Message contents(JsonObject outer, int valueIndex, boolean holdsBareRows) {
        if (outer.has(KEY_ERROR) || outer.has(PAYLOAD_ERROR)) {
            throw new EventFailure("kcat could not decode this record, and saved null in the place of its key or value;"
                    + " fix the error that the line names, and save the topic again");
        }
        JsonObject value = held(outer, valueIndex);
        boolean isScalar = value == null && !outer.isNull(valueIndex) && !"null".equals(outer.text(valueIndex));
        if (isScalar) {
            value = scalarRow(outer, valueIndex, holdsBareRows);
        }
        JsonObject key = held(outer, outer.indexOf(KEY));
        return new Message(key, value, new Wrapper(outer, valueIndex, isScalar));
    }

    private JsonObject scalarRow(JsonObject outer, int index, boolean holdsBareRows) {
        String scalar = holdsBareRows ? scalarAt(outer, index) : null;
        if (scalar == null) {
            throw new EventFailure("the wrapper's \"" + outer.layout().names().get(index) + "\" is not a JSON object");
        }
        return scalars.row(ScalarEntries.VALUE, scalar);
    }

    /** Kafka's tools give any key or value as a string that holds its bytes. */
    private static @Nullable String scalarAt(JsonObject outer, int index) {
        String printed = outer.has(OFFSET) ? outer.text(index) : null;
        return printed == null ? ScalarEntries.at(outer, index) : ScalarEntries.printed(printed);
    }

    /** The object at an index, as itself or as JSON in a string. */
    private @Nullable JsonObject held(JsonObject outer, int index) {
        if (outer.first(index) != '"') {
            return outer.object(index);
        }
        byte[] text = JsonValues.paddedText(outer, index);
        if (text[Whitespace.skip(text, 0)] != '{') {
            return null;
        }
        int length = text.length - JsonScanner.PADDING;
        while (text[length - 1] == 0) {
            length--;
        }
        return reader.readInner(text, length).value();
    }

    private record Wrapper(JsonObject outer, int valueIndex, boolean holdsScalarValue) implements Frame {
        @Override
        public @Nullable String topic() {
            return outer.text(TOPIC);
        }

        @Override
        public @Nullable String scalarKey() {
            return scalarAt(outer, outer.indexOf(KEY));
        }

        @Override
        public void write(Content content, JsonWriter out) {
            Splice splice = new Splice(outer, out);
            int headersIndex = outer.indexOf(HEADERS);
            int keyIndex = outer.indexOf(KEY);
            for (int index = 0; index < outer.size(); index++) {
                if ((index != valueIndex && index != headersIndex && index != keyIndex) || outer.isNull(index)) {
                    continue;
                }
                if (index == valueIndex) {
                    writeAsFound(index, content::writeValue, splice.replace(index));
                } else if (index == headersIndex) {
                    JsonHeaders.rewrite(outer, index, content, splice.replace(index));
                } else if (content.hasKey()) {
                    writeAsFound(index, content::writeKey, splice.replace(index));
                } else {
                    content.checkOpaqueKey(ValueTexts.of(requireNonNull(outer.value(index))));
                }
            }
            splice.finish();
        }

        private void writeAsFound(int index, Consumer<JsonWriter> object, JsonWriter out) {
            int start = out.size();
            object.accept(out);
            if (outer.first(index) == '"') {
                out.quoteFrom(start);
            }
        }
    }
}
