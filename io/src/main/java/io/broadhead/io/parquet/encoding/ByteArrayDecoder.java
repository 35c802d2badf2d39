package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.Utf8Check;
import io.broadhead.io.rows.Validation;
import org.jspecify.annotations.Nullable;

/// Plain strings, binaries or decimals, each after its length. Strings are not copied: their spans point into the page.
final class ByteArrayDecoder implements ValueDecoder {
    private final ByteCursor page;
    private int next;
    private int lastStart;
    private int lastStartOffset;

    ByteArrayDecoder(ByteCursor page) {
        this.page = page;
        this.lastStartOffset = page.position();
    }

    @Override
    public void read(int start, int @Nullable [] rows, int count, Vec out) {
        if (start < next) {
            next = lastStart;
            page.rewind(lastStartOffset);
        }
        skipTo(start);
        lastStart = start;
        lastStartOffset = page.position();
        long[] spans = out.longs();
        int span = rows == null || count == 0 ? count : rows[count - 1] + 1;
        page.readStrings(span, spans);
        next += span;
        for (int i = 0; rows != null && i < count; i++) {
            spans[i] = spans[rows[i]];
        }
        if (out.type() instanceof DataType.Text || out.type() instanceof DataType.Binary) {
            out.borrowText(page.array());
            // The lengths of short strings pass for ASCII too, so one sweep usually settles the whole batch.
            if (out.type() instanceof DataType.Binary
                    || Utf8Check.isAscii(page.array(), lastStartOffset, page.position() - lastStartOffset)) {
                return;
            }
        } else {
            out.clearText();
            for (int i = 0; i < count; i++) {
                BigEndianDecimals.read(page.array(), Vec.offset(spans[i]), Vec.length(spans[i]), out, i);
            }
        }
        Validation.check(out, count);
    }

    private void skipTo(int index) {
        for (; next < index; next++) {
            var _ = page.skip(page.readInt());
        }
    }
}
