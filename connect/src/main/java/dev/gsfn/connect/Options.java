package dev.gsfn.connect;

import dev.gsfn.function.call.Environment;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** The transformation's part of a connector's configuration. */
final class Options {
    private static final String BUNDLE = "bundle";
    private static final String DELETES = "deletes";
    private static final String EVENT = "event";
    private static final String TOMBSTONE = "tombstone";
    private static final String SECRET = "secret.";

    private final Map<String, ?> given;
    private final Map<String, Object> parsed;

    Options(Map<String, ?> given) {
        this.given = given;
        this.parsed = definition().parse(given);
    }

    static ConfigDef definition() {
        return new ConfigDef()
                .define(
                        BUNDLE,
                        ConfigDef.Type.STRING,
                        ConfigDef.NO_DEFAULT_VALUE,
                        ConfigDef.CompositeValidator.of(
                                new ConfigDef.NonNullValidator(), new ConfigDef.NonEmptyString()),
                        ConfigDef.Importance.HIGH,
                        "The file that `gsfn bundle` wrote, at the same path on every worker. A secret that it names is the"
                                + " property " + SECRET + "NAME, or else the worker's environment variable NAME.")
                .define(
                        DELETES,
                        ConfigDef.Type.STRING,
                        EVENT,
                        ConfigDef.ValidString.in(EVENT, TOMBSTONE),
                        ConfigDef.Importance.MEDIUM,
                        "Whether a delete goes out as an event or, for a compacted topic, as a tombstone.");
    }

    Path bundle() {
        return Path.of(String.valueOf(parsed.get(BUNDLE)));
    }

    boolean deletesAreTombstones() {
        return TOMBSTONE.equals(parsed.get(DELETES));
    }

    Environment environment() {
        return new Environment(
                name -> {
                    Object secret = given.get(SECRET + name);
                    return secret == null
                            ? System.getenv(name)
                            : secret instanceof Password hidden ? hidden.value() : secret.toString();
                },
                Clock.systemUTC());
    }
}
