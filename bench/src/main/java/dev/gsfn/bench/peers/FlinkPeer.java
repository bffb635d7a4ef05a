package dev.gsfn.bench.peers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/**
 * Flink SQL on a local mini cluster. OUT is a directory of part files. Differences from the job, all from
 * the debezium-json format: an update becomes d + c, only before/after/op are written (no source block,
 * timestamps or schema). One file is read by one subtask; IN may be a directory of files to use more.
 */
public final class FlinkPeer {
    private FlinkPeer() {}

    public static final class OrderedAt extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        public String eval(Integer days, Long micros) {
            return Job.orderedAt(days, micros == null ? 0 : micros);
        }
    }

    public static final class Mask extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        public @Nullable String eval(String email) {
            return Job.mask(email);
        }
    }

    public static final class Net extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        public String eval(String amount, String discount) {
            return Job.net(amount, discount);
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        conf.setString("parallelism.default", System.getProperty("threads", "2"));
        conf.setString("pipeline.object-reuse", "true");
        conf.setString("rest.address", "localhost");
        conf.setString("rest.bind-address", "localhost");
        conf.setString("jobmanager.bind-host", "localhost");
        conf.setString("taskmanager.bind-host", "localhost");
        TableEnvironment env = TableEnvironment.create(conf);
        env.createTemporarySystemFunction("ordered_at", OrderedAt.class);
        env.createTemporarySystemFunction("mask", Mask.class);
        env.createTemporarySystemFunction("net", Net.class);
        env.executeSql("""
                CREATE TABLE src (id BIGINT, customer_id BIGINT, customer_name STRING, email STRING, status STRING,
                  order_date INT, order_time BIGINT, amount STRING, discount STRING, quantity INT)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'debezium-json',
                  'debezium-json.schema-include' = '%s')""".formatted(uri(args[0]), enveloped(args[0])));
        env.executeSql("""
                CREATE TABLE dst (id BIGINT, customer_id BIGINT, name STRING, email STRING, status STRING, order_date INT,
                  order_time BIGINT, amount STRING, discount STRING, qty INT, ordered_at STRING, net_amount STRING)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'debezium-json')""".formatted(uri(args[1])));
        env.executeSql("""
                INSERT INTO dst SELECT id, customer_id, customer_name, mask(email), status, order_date, order_time,
                  amount, discount, quantity, ordered_at(order_date, order_time), net(amount, discount)
                FROM src WHERE status <> 'TEST'""").await();
    }

    private static boolean enveloped(String path) throws IOException {
        File[] files = new File(path).listFiles();
        return Lines.enveloped(files == null ? path : files[0].getPath());
    }

    private static String uri(String path) {
        return Path.of(path).toAbsolutePath().toUri().toString().replace("'", "''");
    }
}
