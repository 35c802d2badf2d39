package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.ByteSink;

/// Writes values in the encoding `PLAIN`.
public final class PlainEncoder {
    private PlainEncoder() {}

    /// Writes a range of rows that are not null. A `FIXED_LEN_BYTE_ARRAY` is a decimal of 16 bytes.
    public static void write(StoredType stored, Vec values, int from, int to, ByteSink out) {
        switch (stored.physical()) {
            case BOOLEAN -> HybridEncoder.pack(values.ints(), from, to, 1, out);
            case BYTE_ARRAY -> {
                for (int i = from; i < to; i++) {
                    long span = values.spanAt(i);
                    out.put(Vec.length(span), Integer.BYTES);
                    out.put(values.bytes(), Vec.offset(span), Vec.length(span));
                }
            }
            case FIXED_LEN_BYTE_ARRAY -> {
                for (int i = from; i < to; i++) {
                    out.put(Long.reverseBytes(values.highs()[i]), Long.BYTES);
                    out.put(Long.reverseBytes(values.longs()[i]), Long.BYTES);
                }
            }
            default -> {
                int width = stored.width();
                for (int i = from; i < to; i++) {
                    out.put(values.word(i), width);
                }
            }
        }
    }
}
