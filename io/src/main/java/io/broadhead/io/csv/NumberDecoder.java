package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.DecimalParsing;
import io.broadhead.expr.body.FloatParsing;
import io.broadhead.expr.body.Parsing;
import java.util.Arrays;

/// Decodes integers, floats and decimals.
abstract class NumberDecoder extends ValueDecoder {
    final Numeral numeral;
    private final int type;

    /// @param type which of the types of [Numeral] this is
    NumberDecoder(CsvColumn column, Spelling spelling, int type) {
        super(column, spelling);
        this.numeral = new Numeral(spelling);
        this.type = type;
    }

    @Override
    final long decodeAny(byte[] text, long span, int row) {
        if (!numeral.read(text, Vec.offset(span), Vec.length(span), column.mark())
                || (column.inferred() && (numeral.types() & type) == 0)) {
            throw refusal(span);
        }
        return convert(span, row);
    }

    /// The word of the numeral that was just read.
    abstract long convert(long span, int row);

    /// Integers, and durations as counts of their unit.
    static final class OfInteger extends NumberDecoder {
        private final long min;
        private final long max;

        OfInteger(CsvColumn column, Spelling spelling, DataType.Int type) {
            super(column, spelling, Numeral.INTEGER);
            this.min = type.min();
            this.max = type.max();
        }

        @Override
        int decodeUsual(byte[] text, long[] words, int from, int count) {
            long most = max < 0 ? Long.MAX_VALUE : max;
            for (int row = from; row < count; row++) {
                int start = Vec.offset(words[row]);
                int minus = Digits.minus(text, start);
                long size = Digits.whole(text, start + minus, Vec.length(words[row]) - minus);
                long value = (size ^ -minus) + minus;
                if (size < minus || value < min || value > most) {
                    return row;
                }
                words[row] = value;
            }
            return count;
        }

        @Override
        long convert(long span, int row) {
            if (!Parsing.isInteger(numeral.plain, 0, numeral.length, min, max)) {
                throw refusal(span);
            }
            return Parsing.integer(numeral.plain, 0, numeral.length);
        }
    }

    static final class OfDouble extends NumberDecoder {
        private static final double[] POWERS =
                Arrays.stream(Digits.POWERS).asDoubleStream().toArray();

        OfDouble(CsvColumn column, Spelling spelling) {
            super(column, spelling, Numeral.FLOAT);
        }

        /// Where the digits and the power of ten are both exact as doubles, their quotient is correctly rounded.
        @Override
        int decodeUsual(byte[] text, long[] words, int from, int count) {
            byte mark = column.mark();
            for (int row = from; row < count; row++) {
                int start = Vec.offset(words[row]);
                int minus = Digits.minus(text, start);
                long decimal = Digits.decimal(text, start + minus, Vec.length(words[row]) - minus, mark);
                long digits = Digits.unscaled(decimal);
                if (digits >= 1L << 53) {
                    return row;
                }
                words[row] = Double.doubleToRawLongBits((double) digits / POWERS[Digits.scale(decimal)])
                        | (long) minus << 63;
            }
            return count;
        }

        @Override
        long convert(long span, int row) {
            return numeral.doubleBits();
        }
    }

    static final class OfFloat extends NumberDecoder {
        OfFloat(CsvColumn column, Spelling spelling) {
            super(column, spelling, Numeral.FLOAT);
        }

        @Override
        long convert(long span, int row) {
            return FloatParsing.floatBits(numeral.plain, 0, numeral.length);
        }
    }

    static final class OfDecimal extends NumberDecoder {
        private final DataType.Decimal type;

        OfDecimal(CsvColumn column, Spelling spelling, DataType.Decimal type) {
            super(column, spelling, Numeral.DECIMAL);
            this.type = type;
        }

        @Override
        int decodeUsual(byte[] text, long[] words, int from, int count) {
            int precision = Math.min(type.precision(), Digits.MOST_DIGITS);
            for (int row = from; row < count; row++) {
                int start = Vec.offset(words[row]);
                int minus = Digits.minus(text, start);
                long decimal = Digits.decimal(text, start + minus, Vec.length(words[row]) - minus, column.mark());
                int missing = type.scale() - Digits.scale(decimal);
                if (decimal == Digits.OTHER
                        || missing < 0
                        || missing > precision
                        || Digits.unscaled(decimal) >= Digits.POWERS[precision - missing]) {
                    return row;
                }
                long value = (Digits.unscaled(decimal) * Digits.POWERS[missing] ^ -minus) + minus;
                out.setWords(row, value, value >> 63);
            }
            return count;
        }

        @Override
        long convert(long span, int row) {
            long high = word(true);
            if (high == Long.MIN_VALUE) {
                throw refusal(span);
            }
            long low = word(false);
            out.setWords(row, low, high);
            return low;
        }

        private long word(boolean high) {
            return DecimalParsing.word(numeral.plain, 0, numeral.length, type.precision(), type.scale(), false, high);
        }
    }
}
