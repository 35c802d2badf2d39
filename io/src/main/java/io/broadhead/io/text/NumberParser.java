package io.broadhead.io.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.DecimalParsing;
import io.broadhead.expr.body.FloatParsing;
import io.broadhead.expr.body.Parsing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads the numbers of one type from spans of text, on one thread. Each span is replaced by its value's word.
public abstract class NumberParser {
    final Numeral numeral;
    final byte mark;
    private final int type;

    /// @param type which of the types of [Numeral] this is
    private NumberParser(Numeral numeral, byte mark, int type) {
        this.numeral = numeral;
        this.mark = mark;
        this.type = type;
    }

    /// Gives null unless the type is an integer, a float, a decimal or a duration, which is a count of its unit.
    ///
    /// @param mark the decimal mark
    public static @Nullable NumberParser of(DataType type, Numeral numeral, byte mark) {
        return switch (type) {
            case DataType.Int integer -> new OfInteger(numeral, mark, integer);
            case DataType.Elapsed _ -> new OfInteger(numeral, mark, new DataType.Int(Long.SIZE, true));
            case DataType.Floating(int bits) ->
                bits == Long.SIZE ? new OfDouble(numeral, mark) : new OfFloat(numeral, mark);
            case DataType.Decimal decimal -> new OfDecimal(numeral, mark, decimal);
            default -> null;
        };
    }

    /// Reads rows from `from` on while they have the usual spelling, and gives the first that has not.
    ///
    /// @param out takes the high words of decimals
    public abstract int readUsual(byte[] text, long[] words, int from, int count, Vec out);

    /// Reads one row that is not empty, and says whether it fits the type.
    ///
    /// @param lossless whether it fits only if inference would let the type hold it
    public final boolean read(byte[] text, long[] words, int row, boolean lossless, Vec out) {
        return numeral.read(text, Vec.offset(words[row]), Vec.length(words[row]), mark)
                && !(lossless && (numeral.types() & type) == 0)
                && convert(words, row, out);
    }

    /// A decimal of [Digits].
    final long decimal(byte[] text, int start, int length) {
        long decimal = Digits.shortDecimal(text, start, length, mark);
        return decimal == Digits.OTHER ? Digits.decimal(text, start, length, mark) : decimal;
    }

    /// Sets a row to the numeral that was just read, if that fits.
    abstract boolean convert(long[] words, int row, Vec out);

    private static final class OfInteger extends NumberParser {
        private final long min;
        private final long max;

        OfInteger(Numeral numeral, byte mark, DataType.Int type) {
            super(numeral, mark, Numeral.INTEGER);
            this.min = type.min();
            this.max = type.max();
        }

        @Override
        public int readUsual(byte[] text, long[] words, int from, int count, Vec out) {
            long most = max < 0 ? Long.MAX_VALUE : max;
            int first = most < Digits.EIGHT_DIGITS ? from : Digits.readShortWholes(text, words, from, count);
            for (int row = first; row < count; row++) {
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
        boolean convert(long[] words, int row, Vec out) {
            words[row] = Parsing.integer(numeral.plain, 0, numeral.length);
            return Parsing.isInteger(numeral.plain, 0, numeral.length, min, max);
        }
    }

    private static final class OfDouble extends NumberParser {
        private static final double[] POWERS =
                Arrays.stream(Digits.POWERS).asDoubleStream().toArray();

        OfDouble(Numeral numeral, byte mark) {
            super(numeral, mark, Numeral.FLOAT);
        }

        /// Short numbers are divided in a pass of their own, since the processor cannot overlap long chains of steps.
        @Override
        public int readUsual(byte[] text, long[] words, int from, int count, Vec out) {
            int end = Digits.readShortDecimals(text, words, from, count, mark);
            for (int row = from; row < end; row++) {
                words[row] = quotient(words[row] & Long.MAX_VALUE) | (words[row] & Long.MIN_VALUE);
            }
            return end == count ? end : readMiddling(text, words, end, count);
        }

        /// Where the digits and the power of ten are both exact as doubles, their quotient is correctly rounded.
        private static long quotient(long decimal) {
            return Double.doubleToRawLongBits((double) Digits.unscaled(decimal) / POWERS[Digits.scale(decimal)]);
        }

        private int readMiddling(byte[] text, long[] words, int from, int count) {
            for (int row = from; row < count; row++) {
                int start = Vec.offset(words[row]);
                int minus = Digits.minus(text, start);
                long decimal = Digits.decimal(text, start + minus, Vec.length(words[row]) - minus, mark);
                if (Digits.unscaled(decimal) >= 1L << 53) {
                    return readLong(text, words, row, count);
                }
                words[row] = quotient(decimal) | (long) minus << 63;
            }
            return count;
        }

        /// Reads on while rows are plain fractions of any length, as computed values mostly are.
        private int readLong(byte[] text, long[] words, int from, int count) {
            for (int row = from; row < count; row++) {
                int start = Vec.offset(words[row]);
                int length = Vec.length(words[row]);
                int minus = Digits.minus(text, start);
                if (mark != '.' || !Digits.isFraction(text, start + minus, length - minus)) {
                    return row;
                }
                words[row] = FloatParsing.doubleBits(text, start, length);
            }
            return count;
        }

        @Override
        boolean convert(long[] words, int row, Vec out) {
            words[row] = numeral.doubleBits();
            return true;
        }
    }

    private static final class OfFloat extends NumberParser {
        OfFloat(Numeral numeral, byte mark) {
            super(numeral, mark, Numeral.FLOAT);
        }

        @Override
        public int readUsual(byte[] text, long[] words, int from, int count, Vec out) {
            return from;
        }

        @Override
        boolean convert(long[] words, int row, Vec out) {
            words[row] = FloatParsing.floatBits(numeral.plain, 0, numeral.length);
            return true;
        }
    }

    private static final class OfDecimal extends NumberParser {
        private final DataType.Decimal type;

        OfDecimal(Numeral numeral, byte mark, DataType.Decimal type) {
            super(numeral, mark, Numeral.DECIMAL);
            this.type = type;
        }

        @Override
        public int readUsual(byte[] text, long[] words, int from, int count, Vec out) {
            int precision = Math.min(type.precision(), Digits.MOST_DIGITS);
            for (int row = from; row < count; row++) {
                int start = Vec.offset(words[row]);
                int minus = Digits.minus(text, start);
                long decimal = decimal(text, start + minus, Vec.length(words[row]) - minus);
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
        boolean convert(long[] words, int row, Vec out) {
            long high = word(true);
            out.setWords(row, word(false), high);
            return high != Parsing.REFUSED;
        }

        private long word(boolean high) {
            return DecimalParsing.word(numeral.plain, 0, numeral.length, type.precision(), type.scale(), false, high);
        }
    }
}
