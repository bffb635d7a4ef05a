package dev.gsfn.format.dms;

import dev.gsfn.format.Codec;
import dev.gsfn.format.CodecOptions;
import dev.gsfn.format.Format;
import dev.gsfn.json.JsonObject;

/** The JSON that AWS Database Migration Service sends to Kafka and Kinesis. */
public final class DmsFormat implements Format {
    @Override
    public String name() {
        return "dms";
    }

    @Override
    public boolean recognises(JsonObject value) {
        JsonObject metadata = value.object(DmsCodec.METADATA);
        return metadata != null && metadata.has(DmsCodec.RECORD_TYPE);
    }

    @Override
    public Codec newCodec(CodecOptions options) {
        return new DmsCodec(options);
    }
}
