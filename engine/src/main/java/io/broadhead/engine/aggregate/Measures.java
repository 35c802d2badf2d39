package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/// Turns states into the values of aggregates.
final class Measures {
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final AggregatePlan plan;
    private final Groups groups;

    Measures(AggregatePlan plan, Groups groups) {
        this.plan = plan;
        this.groups = groups;
    }

    /// Makes row `i` an aggregate of the group `ids[i]`.
    Vec read(Reduction reduction, int[] ids, int count, Vec out) {
        Term term = reduction.argument();
        Aggregation function = reduction.function();
        int extreme = plan.extremes().indexOf(new AggregatePlan.Extreme(term, function == Aggregation.MAX));
        if (extreme >= 0 && (function == Aggregation.MIN || function == Aggregation.MAX)) {
            return groups.extremes(extreme).read(ids, count, out);
        }
        long[] states = groups.states();
        int nulls = function == Aggregation.LEN ? -1 : offset(Accumulator.Part.NULLS, term);
        boolean counts = function == Aggregation.LEN || function == Aggregation.COUNT;
        Finisher finisher = finisher(reduction, out);
        byte[] valid = out.allowNulls();
        for (int row = 0; row < count; row++) {
            int at = ids[row] * plan.words();
            long values = states[at] - (nulls < 0 ? 0 : states[at + nulls]);
            valid[row] = counts || values > 0 ? (byte) 1 : 0;
            out.setWords(row, 0, 0);
            if (values > 0) {
                finisher.finish(at, values, row);
            }
        }
        return out;
    }

    /// Sets a row from the states that start at `at`, of a group with `values` values.
    private interface Finisher {
        void finish(int at, long values, int row);
    }

    private Finisher finisher(Reduction reduction, Vec out) {
        Term term = reduction.argument();
        return switch (reduction.function()) {
            case LEN, COUNT -> (_, values, row) -> out.setWords(row, values, 0);
            case MIN -> ranked(new Accumulator(Accumulator.Part.LEAST, term), out);
            case MAX -> ranked(new Accumulator(Accumulator.Part.GREATEST, term), out);
            case SUM, MEAN -> {
                boolean mean = reduction.function() == Aggregation.MEAN;
                int floats = offset(Accumulator.Part.FLOAT, term);
                if (floats >= 0) {
                    yield (at, values, row) -> setDouble(
                            out,
                            row,
                            Double.longBitsToDouble(groups.states()[at + floats]) / (mean ? (double) values : 1));
                }
                Total total = new Total(
                        groups.states(), offset(Accumulator.Part.LOW, term), offset(Accumulator.Part.HIGH, term));
                int scale = term.type().decoded() instanceof DataType.Decimal decimal ? decimal.scale() : 0;
                yield mean ? exactMean(total, scale, out) : exactSum(total, scale, reduction, out);
            }
            default -> throw new IllegalArgumentException(reduction.describe());
        };
    }

    private Finisher ranked(Accumulator accumulator, Vec out) {
        int offset = plan.offset(accumulator);
        long flips = accumulator.flips();
        if (!(out.type() instanceof DataType.Floating(int bits))) {
            return (at, _, row) -> out.setWords(row, groups.states()[at + offset] ^ flips, 0);
        }
        return (at, _, row) -> {
            long rank = groups.states()[at + offset];
            double value =
                    rank == Long.MIN_VALUE ? Double.NaN : Double.longBitsToDouble(Floats.flipNegative(rank ^ flips));
            out.setWords(
                    row, bits == 32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value), 0);
        };
    }

    /// Where the words of an exact sum lie among a group's. `high` is -1 if it has none.
    private record Total(long[] states, int low, int high) {
        boolean isOneWord(int at) {
            return states[at + low + 1] == 0 && (high < 0 || (states[at + high] | states[at + high + 1]) == 0);
        }

        long word(int at) {
            return states[at + low];
        }

        BigInteger value(int at) {
            return high < 0
                    ? pair(at + low)
                    : pair(at + low).add(pair(at + high).shiftLeft(Long.SIZE));
        }

        private BigInteger pair(int at) {
            return BigInteger.valueOf(states[at + 1]).shiftLeft(Long.SIZE).add(BigInteger.valueOf(states[at]));
        }
    }

    private static Finisher exactSum(Total total, int scale, Reduction reduction, Vec out) {
        return (at, _, row) -> {
            if (total.isOneWord(at)) {
                out.setWords(row, total.word(at), total.word(at) >> 63);
                return;
            }
            BigInteger exact = total.value(at);
            BigDecimal value = new BigDecimal(exact, scale);
            if (reduction.type() instanceof DataType.Int integer
                    ? !integer.holds(exact)
                    : value.precision() > DataType.Decimal.MAX_PRECISION) {
                throw new ComputeException(reduction.describe() + " overflows " + reduction.type() + ": the total is "
                        + value.toPlainString());
            }
            out.setWords(row, exact.longValue(), Words.high(value));
        };
    }

    /// One division is correctly rounded where both its operands are exact. Elsewhere it is done in decimal.
    private static Finisher exactMean(Total total, int scale, Vec out) {
        double unit = BigInteger.TEN.pow(scale).doubleValue();
        return (at, values, row) -> {
            double sum = (double) total.word(at);
            double divisor = (double) values * unit;
            setDouble(
                    out,
                    row,
                    total.isOneWord(at) && Math.max(Math.abs(sum), divisor) < (double) EXACT_IN_DOUBLE
                            ? sum / divisor
                            : new BigDecimal(total.value(at), scale)
                                    .divide(BigDecimal.valueOf(values), MathContext.DECIMAL128)
                                    .doubleValue());
        };
    }

    private static void setDouble(Vec out, int row, double value) {
        out.setWords(row, Double.doubleToRawLongBits(value), 0);
    }

    private int offset(Accumulator.Part part, Term term) {
        return plan.offset(new Accumulator(part, term));
    }
}
