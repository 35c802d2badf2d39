package io.broadhead.io.csv;

import io.broadhead.io.text.NumberParser;

/// Decodes integers, floats, decimals and durations.
final class NumberDecoder extends ValueDecoder {
    private final NumberParser parser;

    NumberDecoder(CsvColumn column, Spelling spelling, NumberParser parser) {
        super(column, spelling);
        this.parser = parser;
    }

    @Override
    int decodeUsual(byte[] text, long[] words, int from, int count) {
        return parser.readUsual(text, words, from, count, out);
    }

    @Override
    void decodeAny(byte[] text, long[] words, int row) {
        long span = words[row];
        if (!parser.read(text, words, row, column.inferred(), out)) {
            throw refusal(span);
        }
    }
}
