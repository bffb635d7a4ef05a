package dev.gsfn.format.maxwell;

import dev.gsfn.format.Codec;
import dev.gsfn.format.CodecOptions;
import dev.gsfn.format.Format;
import dev.gsfn.json.JsonObject;

/** The JSON of Maxwell's daemon. */
public final class MaxwellFormat implements Format {
    @Override
    public String name() {
        return "maxwell";
    }

    @Override
    public boolean recognises(JsonObject value) {
        return MaxwellCodec.isKnownMessage(value);
    }

    @Override
    public Codec newCodec(CodecOptions options) {
        return new MaxwellCodec(options);
    }
}
