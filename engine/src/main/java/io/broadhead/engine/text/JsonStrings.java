package io.broadhead.engine.text;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.body.JsonQuotes;

/// Writes text in quotes, with the escapes that JSON needs and no others.
public final class JsonStrings implements JsonEncoder {
    private final TextBatch out = new TextBatch();

    @Override
    public TextBatch encode(Vec values, int count) {
        return quote(values.bytes(), values.withSpans(count).longs(), values, count);
    }

    /// Quotes some spans, apart from those whose rows are null in `values`.
    public TextBatch quote(byte[] text, long[] spans, Vec values, int count) {
        long[] written = out.reserve(count, 0).spans();
        for (int row = 0, at = 0; row < count; row++) {
            int end = values.isNull(row) ? at : quote(text, spans[row], out, at);
            written[row] = Vec.span(at, end - at);
            at = end;
        }
        return out;
    }

    /// Copies a word at a time, and steps back to any byte in it that needs an escape.
    static int quote(byte[] text, long span, TextBatch out, int start) {
        int from = Vec.offset(span);
        int end = from + Vec.length(span);
        byte[] bytes = out.room((long) start + Vec.length(span));
        bytes[start] = '"';
        int at = start + 1;
        while (true) {
            long word = ByteRanges.word(text, from, end - from);
            ByteRanges.setWord(bytes, at, word);
            long stops = JsonQuotes.needEscapes(word);
            if (stops == 0) {
                from += Long.BYTES;
                at += Long.BYTES;
                continue;
            }
            int plain = Long.numberOfTrailingZeros(stops) >>> 3;
            from += plain;
            at += plain;
            if (from == end) {
                bytes[at] = '"';
                return at + 1;
            }
            at = JsonQuotes.escape(text[from++], bytes, at);
            bytes = out.room((long) at + end - from);
        }
    }

    @Override
    public long heapBytes() {
        return out.heapBytes();
    }
}
