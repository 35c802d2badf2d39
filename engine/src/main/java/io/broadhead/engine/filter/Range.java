package io.broadhead.engine.filter;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.scan.Comparison;
import java.util.Optional;

/// Comparisons of one column with constants, as the words from `low` to `high`. For f64 those are places in the total
/// order.
record Range(String column, boolean floats, long low, long high) {
    /// The range of a condition that has one.
    static Optional<Range> of(Term condition) {
        return Comparison.of(condition).flatMap(comparison -> {
            DataType type = comparison.subject().type().decoded();
            if (!(comparison.subject() instanceof Term.Column column)
                    || !type.equals(comparison.constant().dtype().decoded())) {
                return Optional.empty();
            }
            Object constant = requireNonNull(comparison.constant().value());
            if (constant instanceof Double number && !number.isNaN()) {
                // The two zeros are equal, and lie side by side.
                return around(
                        column.name(),
                        true,
                        comparison.operator(),
                        place(number == 0 ? -0.0 : number),
                        place(number == 0 ? 0.0 : number));
            }
            // The loops compare the ints that hold a u32 as signed.
            if (!WordReader.reads(type) || type.equals(DataType.UINT32)) {
                return Optional.empty();
            }
            long word = Words.low(type, constant);
            return around(column.name(), false, comparison.operator(), word, word);
        });
    }

    /// The words that compare as `operator` says with a constant that equals those from `first` to `last`.
    private static Optional<Range> around(String column, boolean floats, String operator, long first, long last) {
        long least = floats ? place(Double.NEGATIVE_INFINITY) : Long.MIN_VALUE;
        long greatest = floats ? place(Double.POSITIVE_INFINITY) : Long.MAX_VALUE;
        Range empty = new Range(column, floats, 1, 0);
        return Optional.ofNullable(
                switch (operator) {
                    case "eq" -> new Range(column, floats, first, last);
                    case "le" -> new Range(column, floats, least, last);
                    case "ge" -> new Range(column, floats, first, greatest);
                    case "lt" -> first == least ? empty : new Range(column, floats, least, first - 1);
                    case "gt" -> last == greatest ? empty : new Range(column, floats, last + 1, greatest);
                    default -> null;
                });
    }

    private static long place(double number) {
        return Floats.flipNegative(Double.doubleToRawLongBits(number));
    }

    private static double number(long place) {
        return Double.longBitsToDouble(Floats.flipNegative(place));
    }

    Range intersect(Range other) {
        return new Range(column, floats, Math.max(low, other.low), Math.min(high, other.high));
    }

    Selector selector(Schema input, Simd simd) {
        int index = input.indexOf(column);
        return (batch, rows) -> {
            Vec values = batch.column(index);
            return Selector.dropNulls(values, rows, select(values, batch.size(), rows, simd));
        };
    }

    private int select(Vec values, int count, int[] rows, Simd simd) {
        if (values.layout().inInts()) {
            long from = Math.max(low, Integer.MIN_VALUE);
            long to = Math.min(high, Integer.MAX_VALUE);
            return from > to ? 0 : simd.selectInts(values.ints(), count, (int) from, (int) to, rows);
        }
        if (low > high) {
            return 0;
        }
        return floats
                ? simd.selectFloats(values.longs(), count, number(low), number(high), rows)
                : simd.selectLongs(values.longs(), count, low, high, rows);
    }
}
