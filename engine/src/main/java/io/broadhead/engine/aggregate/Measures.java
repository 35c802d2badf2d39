package io.broadhead.engine.aggregate;

import io.broadhead.engine.aggregate.state.GroupColumn;
import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.aggregate.state.States;
import io.broadhead.engine.aggregate.state.Statistic;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Turns states into the values of aggregates.
final class Measures {
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final AggregatePlan plan;
    private final Groups groups;
    private final MemoryBudget memory;

    Measures(AggregatePlan plan, Groups groups, MemoryBudget memory) {
        this.plan = plan;
        this.groups = groups;
        this.memory = memory;
    }

    /// The value for each group of an aggregate that is not holistic.
    Column read(Reduction reduction) {
        Optional<AggregatePlan.Tracked> tracked = AggregatePlan.Tracked.of(reduction);
        if (tracked.isEmpty()) {
            return GroupColumn.inBatches(
                    reduction.type(),
                    groups.size(),
                    memory,
                    (first, count, out) -> readFolded(reduction, first, count, out));
        }
        Statistic statistic = tracked.get().statistic();
        States states = groups.states(tracked.get());
        return GroupColumn.of(
                reduction.type(),
                groups.size(),
                memory,
                (group, out, row) -> statistic.finish(reduction, states, group, out, row));
    }

    private void readFolded(Reduction reduction, int first, int count, Vec out) {
        Aggregation function = reduction.function();
        long[] states = groups.words();
        int width = plan.words();
        int nulls = function == Aggregation.LEN ? -1 : offset(Accumulator.Part.NULLS, reduction.argument());
        Finisher finisher = finisher(reduction, out);
        for (int row = 0, at = first * width; row < count; row++, at += width) {
            long values = states[at] - (nulls < 0 ? 0 : states[at + nulls]);
            if (finisher == null) {
                out.longs()[row] = function == Aggregation.NULL_COUNT ? states[at + nulls] : values;
            } else if (values > 0) {
                finisher.finish(at, values, row);
            } else {
                out.setNull(row);
            }
        }
    }

    /// Sets a row from the states that start at `at`, of a group with `values` values.
    private interface Finisher {
        void finish(int at, long values, int row);
    }

    /// A count needs none.
    private @Nullable Finisher finisher(Reduction reduction, Vec out) {
        Term term = reduction.argument();
        return switch (reduction.function()) {
            case MIN -> ranked(new Accumulator(Accumulator.Part.LEAST, term), out);
            case MAX -> ranked(new Accumulator(Accumulator.Part.GREATEST, term), out);
            case SUM, MEAN -> {
                boolean mean = reduction.function() == Aggregation.MEAN;
                int floats = offset(Accumulator.Part.FLOAT, term);
                if (floats >= 0) {
                    yield (at, values, row) -> setDouble(
                            out,
                            row,
                            Double.longBitsToDouble(groups.words()[at + floats]) / (mean ? (double) values : 1));
                }
                Total total = new Total(
                        groups.words(), offset(Accumulator.Part.LOW, term), offset(Accumulator.Part.HIGH, term));
                int scale = term.type().decoded() instanceof DataType.Decimal decimal ? decimal.scale() : 0;
                yield mean ? exactMean(total, scale, out) : exactSum(total, scale, reduction, out);
            }
            default -> null;
        };
    }

    private Finisher ranked(Accumulator accumulator, Vec out) {
        int offset = plan.offset(accumulator);
        Ranks ranks = new Ranks(out.type(), accumulator.part() == Accumulator.Part.GREATEST);
        return (at, _, row) -> out.setWords(row, ranks.word(~groups.words()[at + offset]), 0);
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
