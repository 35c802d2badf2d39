package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;

/// Decodes a type other than text: the usual spelling in a tight loop, and all else one value at a time.
abstract class ValueDecoder extends Decoder {
    ValueDecoder(CsvColumn column, Spelling spelling) {
        super(column, spelling);
    }

    @Override
    final void decode(CsvRecords records, long[] words, int count) {
        byte[] text = records.text();
        // A field with the usual spelling has neither quotes nor spaces, so only those after it need be stripped.
        int first = spelling.figuresAreValues ? decodeUsual(text, words, 0, count) : 0;
        records.strip(words, first, count);
        for (int row = first; row < count; row++) {
            row = spelling.figuresAreValues ? decodeUsual(text, words, row, count) : row;
            if (row < count) {
                decodeOne(records, words, row);
            }
        }
    }

    private void decodeOne(CsvRecords records, long[] words, int row) {
        boolean quoted = records.wasQuoted(words[row]);
        long span = quoted ? words[row] : records.trimmed(words[row]);
        if (spelling.isNull(records.text(), span, quoted)) {
            out.setNull(row);
            words[row] = 0;
        } else if (Vec.length(span) == 0) {
            throw refusal(span);
        } else {
            words[row] = span;
            decodeAny(records.text(), words, row);
        }
    }

    /// Decodes rows from `from` on while they have the usual spelling, and gives the first that has not.
    int decodeUsual(byte[] text, long[] words, int from, int count) {
        return from;
    }

    /// Replaces the span of a value that is neither null nor empty by its word.
    abstract void decodeAny(byte[] text, long[] words, int row);
}
