package dev.gsfn.kafka.topic;

import dev.gsfn.format.Format;
import dev.gsfn.json.Literal;
import org.jspecify.annotations.Nullable;

/** What is known of one topic that is being read. */
final class Topic {
    final String name;

    /** The id changes when a topic is deleted and recreated. Its old offsets are then meaningless. */
    final String id;

    final String url;

    /** The name as a JSON string. */
    final Literal json;

    volatile int partitions;
    long recordsTaken;

    /** Null until it is recognised from a record. */
    @Nullable
    Format format;

    Topic(String name, String id, String url) {
        this.name = name;
        this.id = id;
        this.url = url;
        json = Literal.string(name);
    }
}
