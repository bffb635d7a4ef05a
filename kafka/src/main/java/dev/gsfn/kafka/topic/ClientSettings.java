package dev.gsfn.kafka.topic;

import dev.gsfn.kafka.registry.SchemaRegistry;
import dev.gsfn.problem.IoErrors;
import dev.gsfn.problem.Refusal;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The properties of {@code --kafka-config}, for the broker and for the registry. */
final class ClientSettings {
    private static final String REGISTRY = "schema.registry.";
    private static final String TIMEOUT = "default.api.timeout.ms";
    private static final Pattern SECRET_KEY = Pattern.compile("password|secret|jaas|token|user\\.info|\\.key$");

    /** The user's file may override these. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "client.id",
            "gsfn",
            TIMEOUT,
            "8000",
            "fetch.max.bytes",
            String.valueOf(8 << 20),
            "fetch.max.wait.ms",
            "50",
            "max.poll.records",
            "2000",
            "receive.buffer.bytes",
            "-1",
            "metric.reporters",
            "",
            "enable.metrics.push",
            "false");

    /**
     * These override the user's file, since gsfn's guarantees depend on them and the file is often shared with other
     * consumers.
     */
    private static final Map<String, String> FIXED = Map.of(
            "isolation.level", "read_committed",
            "enable.auto.commit", "false",
            "auto.offset.reset", "none",
            "allow.auto.create.topics", "false",
            "group.protocol", "classic");

    private final Map<String, String> given = new TreeMap<>();

    ClientSettings(@Nullable Path file) {
        if (file == null) {
            return;
        }
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
        } catch (IOException failure) {
            throw new Refusal("Cannot read " + file + ": " + IoErrors.reason(failure) + ".");
        } catch (IllegalArgumentException malformed) {
            throw new Refusal("Cannot read " + file + ": a backslash in a value must be written twice.");
        }
        properties
                .stringPropertyNames()
                .forEach(key -> given.put(key, properties.getProperty(key).strip()));
    }

    Map<String, Object> forBrokers(String brokers) {
        Map<String, Object> all = new HashMap<>(DEFAULTS);
        all.putAll(given);
        all.keySet().removeIf(key -> key.startsWith("group.") || key.endsWith(".deserializer"));
        all.putAll(FIXED);
        all.put("bootstrap.servers", brokers);
        // The admin client refuses a request timeout that is longer than the API timeout.
        all.put("request.timeout.ms", given.getOrDefault("request.timeout.ms", String.valueOf(all.get(TIMEOUT))));
        if (given.containsKey("request.timeout.ms") && !given.containsKey(TIMEOUT)) {
            all.put(TIMEOUT, given.get("request.timeout.ms"));
        }
        return all;
    }

    /** How long to wait for a broker. Call this only after a client has validated the settings. */
    Duration timeout() {
        return Duration.ofMillis(Long.parseLong(String.valueOf(forBrokers("").get(TIMEOUT))));
    }

    /** The registry at this URL, or else the one that the file names, if any. */
    @Nullable
    SchemaRegistry registry(@Nullable String url) {
        Map<String, String> settings = new HashMap<>();
        given.forEach((key, value) -> {
            if (key.startsWith(REGISTRY)) {
                settings.put(key.substring(REGISTRY.length()), value);
            } else if (key.startsWith("basic.auth.") || key.startsWith("bearer.auth.")) {
                settings.putIfAbsent(key, value);
            }
        });
        String chosen = url == null ? settings.get("url") : url;
        return chosen == null ? null : new SchemaRegistry(chosen, settings);
    }

    /** Removes every word of a secret setting from a library's message, since parse errors quote the setting. */
    String withoutSecrets(String message) {
        String safe = message;
        for (Map.Entry<String, String> setting : given.entrySet()) {
            if (SECRET_KEY.matcher(setting.getKey()).find()) {
                for (String word : setting.getValue().split("[^\\p{L}\\p{N}]+", -1)) {
                    safe = word.isEmpty()
                            ? safe
                            : safe.replaceAll("(?<![\\p{L}\\p{N}])" + word + "(?![\\p{L}\\p{N}])", "***");
                }
            }
        }
        return safe;
    }
}
