package dev.gsfn.connect;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;

/** A sink that copies each record, as a line, to a topic where the test reads what a target would get. */
public final class CopySink extends SinkConnector {
    static final String TOPIC = "target";

    private Map<String, String> configuration;

    @Override
    public void start(Map<String, String> given) {
        configuration = given;
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Copying.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int count) {
        return Collections.nCopies(count, configuration);
    }

    @Override
    public void stop() {}

    @Override
    public ConfigDef config() {
        return new ConfigDef();
    }

    @Override
    public String version() {
        return "1";
    }

    public static final class Copying extends SinkTask {
        private final JsonRecords json = new JsonRecords(true);
        private KafkaProducer<String, String> producer;

        @Override
        public void start(Map<String, String> configuration) {
            producer = new KafkaProducer<>(
                    Map.of("bootstrap.servers", configuration.get("broker")),
                    new StringSerializer(),
                    new StringSerializer());
        }

        @Override
        public void put(Collection<SinkRecord> records) {
            records.forEach(record -> producer.send(new ProducerRecord<>(TOPIC, json.write(record))));
        }

        @Override
        public void flush(Map<TopicPartition, OffsetAndMetadata> offsets) {
            producer.flush();
        }

        @Override
        public void stop() {
            producer.close();
        }

        @Override
        public String version() {
            return "1";
        }
    }
}
