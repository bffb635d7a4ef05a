package dev.gsfn.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gsfn.kafka.avro.AvroSchema;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.problem.Refusal;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetches and caches a registry's schemas by id. Only one thread may use it at a time. */
public final class SchemaRegistry {
    /** Fetching is slow, so this cache has its own limit and is not cleared with the others. */
    private static final long MOST_JSON_BYTES = 16 << 20;

    private final List<RegistryClient> replicas;
    private final Map<Integer, Optional<AvroSchema>> schemas = new HashMap<>();
    private long jsonBytes;

    /** The registry could not be reached. A retry may succeed. */
    public static final class Unreachable extends Refusal {
        private static final long serialVersionUID = 1L;

        private Unreachable(String message) {
            super(message);
        }
    }

    /**
     * @param urls one URL, or the URLs of several replicas, separated by commas
     * @param settings the settings of Confluent's clients, without the prefix {@code schema.registry.}
     */
    public SchemaRegistry(String urls, Map<String, String> settings) {
        replicas = Arrays.stream(urls.split(",\\s*(?=https?://)"))
                .map(url -> new RegistryClient(url, settings))
                .toList();
    }

    /**
     * Returns the Avro schema with this id. It is empty for a JSON Schema, since JSON can be read without one. An id
     * that cannot be used is an {@link EventFailure}.
     */
    public Optional<AvroSchema> schemaOf(int id) {
        Optional<AvroSchema> schema = schemas.get(id);
        if (schema == null) {
            schema = fetch(id);
            if (jsonBytes > MOST_JSON_BYTES) {
                schemas.clear();
                jsonBytes = 0;
            }
            jsonBytes += schema.isPresent() ? schema.get().jsonSize(1, 0) : 1;
            schemas.put(id, schema);
        }
        return schema;
    }

    private Optional<AvroSchema> fetch(int id) {
        Map<?, ?> answer = get("/schemas/ids/" + id);
        if (answer == null) {
            throw new EventFailure("the registry at " + replicas.get(0).address() + " has no schema with the id " + id
                    + (id == 0
                            ? "; if Apicurio's converter wrote the record, set its apicurio.registry.as-confluent to true"
                            : "; give --schema-registry the URL that the topic's converter has"));
        }
        if ("JSON".equals(answer.get("schemaType"))) {
            return Optional.empty();
        }
        if ("PROTOBUF".equals(answer.get("schemaType"))) {
            throw new EventFailure("it is Protobuf (schema " + id + "), which gsfn does not read; have the connector"
                    + " write Avro or JSON, or run gsfn's transformation in Kafka Connect, which takes any converter");
        }
        List<String> references = new ArrayList<>();
        addReferences(answer, references, new HashSet<>());
        try {
            return Optional.of(AvroSchema.parse(String.valueOf(answer.get("schema")), references));
        } catch (EventFailure failure) {
            throw failure.within("schema " + id);
        }
    }

    private void addReferences(Map<?, ?> schema, List<String> texts, Set<String> asked) {
        for (Object entry : schema.get("references") instanceof List<?> list ? list : List.of()) {
            Map<?, ?> reference = entry instanceof Map<?, ?> members ? members : Map.of();
            String path =
                    "/subjects/" + segment(reference.get("subject")) + "/versions/" + segment(reference.get("version"));
            if (asked.add(path)) {
                Map<?, ?> referred = get(path);
                if (referred == null) {
                    throw new EventFailure("its schema refers to version " + reference.get("version") + " of "
                            + reference.get("subject") + ", which the registry does not have");
                }
                addReferences(referred, texts, asked);
                texts.add(String.valueOf(referred.get("schema")));
            }
        }
    }

    private static String segment(@Nullable Object name) {
        return URLEncoder.encode(String.valueOf(name), UTF_8).replace("+", "%20");
    }

    private @Nullable Map<?, ?> get(String path) {
        String problem = "";
        for (RegistryClient replica : replicas) {
            try {
                return replica.get(path);
            } catch (IOException failure) {
                problem = replica.address() + ": " + failure.getMessage();
            }
        }
        throw new Unreachable("Cannot reach the schema registry at " + problem + ".");
    }
}
