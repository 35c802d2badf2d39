package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Utf8Check;
import io.broadhead.io.text.Refusal;

/// Decodes strings and binaries. They stay where they lie in the block.
final class TextDecoder extends Decoder {
    static final String NOT_TEXT = "has bytes that are not text in the encoding; name the right one with withCharset";

    TextDecoder(CsvColumn column, Spelling spelling) {
        super(column, spelling);
    }

    @Override
    void decode(CsvRecords records, long[] spans, int count) {
        byte[] text = records.text();
        records.strip(spans, 0, count);
        if (out.type() instanceof DataType.Text && !records.isUtf8()) {
            checkUtf8(text, spans, count);
        }
        if (column.silent()) {
            checkSilent(records, spans, count);
        }
        int longestNull = spelling.textHasNullWords ? Integer.MAX_VALUE : 0;
        for (int row = 0; row < count; row++) {
            if (Vec.length(spans[row]) <= longestNull
                    && spelling.isNullText(text, spans[row], records.wasQuoted(spans[row]))) {
                out.setNull(row);
            }
        }
        records.unescape(spans, count);
        out.borrowText(text);
    }

    private static void checkUtf8(byte[] text, long[] spans, int count) {
        for (int row = 0; row < count; row++) {
            if (!Utf8Check.isValid(text, Vec.offset(spans[row]), Vec.length(spans[row]))) {
                throw new Refusal(spans[row], NOT_TEXT);
            }
        }
    }

    /// A column that has held only words such as `NA` is text only until it shows a value.
    private void checkSilent(CsvRecords records, long[] spans, int count) {
        for (int row = 0; row < count; row++) {
            boolean quoted = records.wasQuoted(spans[row]);
            if (!spelling.isNull(records.text(), quoted ? spans[row] : records.trimmed(spans[row]), quoted)) {
                throw refusal(spans[row]);
            }
        }
    }
}
