package dev.gsfn.format.debezium.encoding;

import dev.gsfn.json.Numbers;
import dev.gsfn.json.ShortBase64;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.value.ColumnType;
import dev.gsfn.row.value.Conversions;
import dev.gsfn.row.value.Encoding;
import dev.gsfn.row.value.Kind;
import dev.gsfn.row.value.PlainEncoding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A decimal as its unscaled value in base64, big-endian. A converter set to NUMERIC writes a number instead. */
record Base64Decimal(ColumnType type) implements Encoding {
    /** The base64 of a number of 10,000 digits is shorter than this. */
    private static final int LONGEST = 6_000;

    @Override
    public Object decode(Object wire) {
        if (wire instanceof Number) {
            return Conversions.to(wire, Kind.DECIMAL);
        }
        if (!type.hasScale()) {
            throw new EventFailure(
                    "a base64 decimal does not hold its scale; declare the column as decimal(p,s) under `source.columns`");
        }
        return fromBase64(wire, type.scale());
    }

    @Override
    public Object decodeString(byte[] bytes, int start, int end) {
        long small = type.hasScale() ? ShortBase64.signed(bytes, start + 1, end - 1) : ShortBase64.NONE;
        return small == ShortBase64.NONE
                ? Encoding.super.decodeString(bytes, start, end)
                : Numbers.withinLimit(BigDecimal.valueOf(small, type.scale()));
    }

    @Override
    public Object encode(Object value) {
        return toDecimal(Conversions.toColumn(value, type)).unscaledValue().toByteArray();
    }

    @Override
    public Encoding spelledLike(byte first) {
        return first == '"' || first == 'n' ? this : PlainEncoding.of(type);
    }

    static BigDecimal toDecimal(Object value) {
        return (BigDecimal) Conversions.to(value, Kind.DECIMAL);
    }

    static BigDecimal fromBase64(@Nullable Object wire, int scale) {

        byte[] unscaled = wire instanceof byte[] bytes ? bytes : wire instanceof String text ? bytesOf(text) : null;
        if (unscaled == null || unscaled.length == 0) {
            throw new EventFailure(
                    "the value is not a decimal in base64; if the events spell decimals as text, set `source.decimals: text`");
        }
        return Numbers.withinLimit(new BigDecimal(new BigInteger(unscaled), scale));
    }

    /** The bytes that padded base64 stands for, or null for any other text. */
    static byte @Nullable [] bytesOf(String text) {
        if (text.length() > LONGEST) {
            throw Numbers.tooManyDigits();
        }
        try {
            return text.length() % 4 == 0 ? Base64.getDecoder().decode(text) : null;
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }
}
