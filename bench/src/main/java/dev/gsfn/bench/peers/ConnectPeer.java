package dev.gsfn.bench.peers;

import java.util.Arrays;
import java.util.Map;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;

/** JsonConverter, one custom SMT, JsonConverter. No broker and no worker: Connect's best case. */
public final class ConnectPeer {
    private ConnectPeer() {}

    public static void main(String[] args) throws Exception {
        boolean enveloped = Lines.enveloped(args[0]);
        Lines.run(args, () -> {
            JsonConverter converter = new JsonConverter();
            converter.configure(Map.of("schemas.enable", enveloped, "replace.null.with.default", false), false);
            OrdersTransform<SinkRecord> smt = new OrdersTransform<>();
            return (buf, off, len, out) -> {
                SchemaAndValue in = converter.toConnectData("orders", Arrays.copyOfRange(buf, off, off + len));
                SinkRecord record = smt.apply(new SinkRecord("orders", 0, null, null, in.schema(), in.value(), 0));
                if (record == null) {
                    return;
                }
                out.writeBytes(converter.fromConnectData("orders", record.valueSchema(), record.value()));
                out.write('\n');
            };
        });
    }
}
