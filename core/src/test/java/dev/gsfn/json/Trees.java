package dev.gsfn.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What it takes to compare the scanner with Jackson. */
final class Trees {
    private Trees() {}

    /** Decodes first, since Jackson lets some malformed UTF-8 through. */
    static boolean isAccepted(ObjectMapper jackson, byte[] json) {
        try (JsonParser parser = jackson.createParser(
                UTF_8.newDecoder().decode(ByteBuffer.wrap(json)).toString())) {
            parser.nextToken();
            parser.skipChildren();
            return parser.nextToken() == null;
        } catch (IOException invalid) {
            return false;
        }
    }

    /** Reads some containers through the scanner's index and some as values, so that it learns to index both ways. */
    static Object walk(JsonContainer container, Random random) {
        List<Object> values = new ArrayList<>();
        for (int index = 0; index < container.size(); index++) {
            JsonContainer nested = container.first(index) == '{' ? container.object(index) : container.array(index);
            values.add(nested != null && random.nextInt(4) == 0 ? walk(nested, random) : container.value(index));
        }
        if (!(container instanceof JsonObject object)) {
            return values;
        }
        Map<String, Object> members = new LinkedHashMap<>();
        object.layout().names().forEach(name -> members.put(name, values.get(members.size())));
        return members;
    }

    static Object comparable(Object value) {
        if (value instanceof Map<?, ?> members) {
            return List.of(List.copyOf(members.keySet()), comparable(new ArrayList<>(members.values())));
        }
        if (value instanceof List<?> elements) {
            return elements.stream().map(Trees::comparable).toList();
        }
        return value instanceof Number ? new BigDecimal(value.toString()) : value;
    }
}
