package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.io.text.NumberParser;

/// Loads numbers, and durations as counts of their unit.
final class NumberLoader extends Loader {
    private final NumberParser parser;

    NumberLoader(Shape shape, NumberParser parser) {
        super(shape);
        this.parser = parser;
    }

    @Override
    void convert(Values values, Vec out) {
        int count = values.count();
        for (int row = takeShort(values, 0, out.type()); row < count; ) {
            int end = pastOthers(values, row + 1, out.type());
            parse(values, row, end, out);
            row = takeShort(values, end, out.type());
        }
        if (Refined.core(shape.type()) == Refined.Named.FLOAT16) {
            long[] words = values.words();
            for (int row = 0; row < count; row++) {
                words[row] = Float.floatToRawIntBits(
                        Float.float16ToFloat(Float.floatToFloat16(Float.intBitsToFloat((int) words[row]))));
            }
        }
    }

    /// Takes the numbers that were read while parsing, if the type is one that is inferred, up to any other value.
    private static int takeShort(Values values, int from, DataType type) {
        long[] words = values.words();
        int[] entries = values.entries();
        Node node = values.node();
        int row = from;
        if (type.equals(DataType.INT64)) {
            for (; row < values.count() && ShortNumbers.isWhole(node.number(entries[row])); row++) {
                words[row] = ShortNumbers.whole(node.number(entries[row]));
            }
        } else if (type.equals(DataType.FLOAT64)) {
            for (; row < values.count() && node.number(entries[row]) != ShortNumbers.NONE; row++) {
                words[row] = ShortNumbers.doubleBits(node.number(entries[row]));
            }
        }
        return row;
    }

    /// Where it is worth looking for short numbers again: at the next of them that another follows.
    private static int pastOthers(Values values, int from, DataType type) {
        int row = type.equals(DataType.INT64) || type.equals(DataType.FLOAT64) ? from : values.count();
        while (row + 1 < values.count()
                && (values.node().number(values.entries()[row]) | values.node().number(values.entries()[row + 1]))
                        < 0) {
            row++;
        }
        return row;
    }

    private void parse(Values values, int from, int to, Vec out) {
        byte[] text = values.text();
        long[] words = values.words();
        for (int row = parser.readUsual(text, words, from, to, out);
                row < to;
                row = parser.readUsual(text, words, row + 1, to, out)) {
            if (!takesNull(words, row, out)
                    && !(Kind.of(text, words[row]) == Kind.NUMBER
                            && parser.read(text, words, row, !shape.given(), out))) {
                throw refusal(values, row);
            }
        }
    }
}
