package io.broadhead.engine.text;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.body.Texts;

/// Copies what a [JsonEncoder] gave, with `null` in place of an empty span.
final class JsonValues {
    private static final int NULL_BYTES = "null".length();
    private static final long NULL = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;

    private JsonValues() {}

    static int length(long span) {
        return Vec.length(span) == 0 ? NULL_BYTES : Vec.length(span);
    }

    static long length(long[] spans, int count) {
        long total = 0;
        for (int row = 0; row < count; row++) {
            total += length(spans[row]);
        }
        return total;
    }

    /// Writes as the writers of [Texts] do.
    static int copy(byte[] text, long span, byte[] out, int at) {
        if (Vec.length(span) > 0) {
            return Texts.copy(text, Vec.offset(span), Vec.length(span), out, at);
        }
        ByteRanges.setWord(out, at, NULL);
        return at + NULL_BYTES;
    }
}
