package dev.gsfn.format.plain;

import dev.gsfn.format.ChangeWriter;
import dev.gsfn.format.Codec;
import dev.gsfn.format.CodecOptions;
import dev.gsfn.format.Format;
import dev.gsfn.json.JsonObject;
import dev.gsfn.json.Member;
import dev.gsfn.row.Op;
import org.jspecify.annotations.Nullable;

/** gsfn's own readable format. */
public final class PlainFormat implements Format {
    static final Member OP = new Member("op");
    static final Member TABLE = new Member("table");

    @Override
    public String name() {
        return "plain";
    }

    @Override
    public boolean recognises(JsonObject value) {
        return opOf(value) != null;
    }

    @Override
    public Codec newCodec(CodecOptions options) {
        return new PlainCodec(options);
    }

    @Override
    public ChangeWriter newWriter() {
        return new PlainWriter();
    }

    static @Nullable Op opOf(JsonObject value) {
        String word = value.text(OP);
        for (Op op : Op.values()) {
            if (op.toString().equals(word)) {
                return op;
            }
        }
        return null;
    }
}
