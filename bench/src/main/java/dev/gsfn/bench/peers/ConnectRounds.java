package dev.gsfn.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;

/** Writes the thread time a record, in nanoseconds, of gsfn's transformation and then of {@link OrdersTransform}. */
public final class ConnectRounds {
    private static final int WARM_UP_ROUNDS = 10;
    private static final int ROUNDS = 11;

    private final Transformation<SinkRecord> transformation;
    private final JsonConverter converter = new JsonConverter();
    private final List<byte[]> events;
    private final List<SinkRecord> records;
    private final boolean converts;

    /** Results are kept, so that the JIT compiler cannot leave out building them. */
    private final @Nullable Object[] kept = new Object[1];

    private ConnectRounds(Transformation<SinkRecord> transformation, String file, boolean converts) throws IOException {
        this.transformation = transformation;
        this.converts = converts;
        converter.configure(Map.of("schemas.enable", Lines.enveloped(file), "replace.null.with.default", false), false);
        events = Files.readAllLines(Path.of(file)).stream()
                .map(line -> line.getBytes(UTF_8))
                .toList();
        records = events.stream().map(this::read).toList();
    }

    /** Takes the bundle, the events, whether to time their conversion too, and the file to write. */
    public static void main(String[] args) throws IOException {
        @SuppressWarnings("unchecked")
        Transformation<SinkRecord> gsfn =
                ServiceLoader.load(Transformation.class).findFirst().orElseThrow();
        gsfn.configure(Map.of("bundle", args[0]));
        boolean converts = Boolean.parseBoolean(args[2]);
        List<ConnectRounds> sides = List.of(
                new ConnectRounds(gsfn, args[1], converts),
                new ConnectRounds(new OrdersTransform<>(), args[1], converts));
        double[][] nanos = new double[sides.size()][ROUNDS];
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (int side = 0; side < sides.size(); side++) {
                nanos[side][Math.max(round, 0)] = sides.get(side).round();
            }
        }
        Files.write(
                Path.of(args[3]),
                Arrays.stream(nanos)
                        .map(side -> String.valueOf(Arrays.stream(side).sorted().toArray()[ROUNDS / 2]))
                        .toList());
    }

    private double round() {
        int passes = converts ? 2 : 20;
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (int pass = 0; pass < passes; pass++) {
            for (int index = 0; index < events.size(); index++) {
                SinkRecord result = transformation.apply(converts ? read(events.get(index)) : records.get(index));
                kept[0] = converts && result != null
                        ? converter.fromConnectData("orders", result.valueSchema(), result.value())
                        : result;
            }
        }
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start)
                / (double) passes
                / events.size();
    }

    private SinkRecord read(byte[] event) {
        SchemaAndValue value = converter.toConnectData("orders", event);
        return new SinkRecord("orders", 0, null, null, value.schema(), value.value(), 0);
    }
}
