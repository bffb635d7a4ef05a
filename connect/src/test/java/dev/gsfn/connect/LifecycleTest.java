package dev.gsfn.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {
    private static final int TIMES = 200;

    @TempDir
    Path folder;

    @Test
    void connectFindsIt() {
        assertThat(ServiceLoader.load(Transformation.class)).hasAtLeastOneElementOfType(Gsfn.class);
    }

    @Test
    void reconfiguringLeaksNoClassLoaderOrThread() throws Exception {
        Path bundle = new TestProject(folder)
                .functions("@GsFunction public static String shout(String text) { return text.toUpperCase(); }")
                .write("entities/orders.yaml", "bindings:\n  email: shout(email)\n")
                .bundle();
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        System.gc();
        long unloaded = classes.getUnloadedClassCount();
        // Kept, as a worker may keep a stopped task.
        List<Gsfn<SinkRecord>> closed = new ArrayList<>();
        for (int time = 0; time < TIMES; time += 2) {
            Gsfn<SinkRecord> gsfn = new Gsfn<>();
            for (int again = 0; again < 2; again++) {
                gsfn.configure(Map.of("bundle", bundle.toString()));
                assertThat(Orders.part(gsfn.apply(Orders.insert(Orders.row(1, "NEW"))), "after")
                                .get("email"))
                        .isEqualTo("ANN@EXAMPLE.ORG");
            }
            gsfn.close();
            closed.add(gsfn);
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("gsfn")) {
                thread.join(Duration.ofSeconds(30).toMillis());
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
        System.gc();
        assertThat(loadersOfUserCode()).isZero();
        assertThat(classes.getUnloadedClassCount() - unloaded).isGreaterThanOrEqualTo(TIMES);
        assertThat(closed).hasSize(TIMES / 2);
    }

    private static long loadersOfUserCode() throws JMException {
        Object histogram = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
        return histogram
                .toString()
                .lines()
                .filter(line -> line.endsWith(".GuardedLoader"))
                .count();
    }

    /** The file holds a custom function and compiled UDFs in Java and Kotlin, and this test has no Kotlin compiler. */
    @Test
    void aBundleOfTheFirstFormatStillRuns() {
        try (Gsfn<SinkRecord> gsfn = TestProject.configured(TestProject.RESOURCES.resolve("format-1.gsfn"))) {
            for (String table : List.of("java", "kotlin")) {
                SinkRecord record = Orders.record(
                        Map.of("id", 1L),
                        Map.of("op", "c", "source", Map.of("table", table), "after", Map.of("id", 1L, "name", "ann")));
                assertThat(((Map<?, ?>) gsfn.apply(record).value()).get("after"))
                        .isEqualTo(Map.of("id", 1L, "name", "ANN", "language", table));
            }
        }
    }
}
