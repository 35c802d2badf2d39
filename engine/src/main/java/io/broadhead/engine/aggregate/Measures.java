package io.broadhead.engine.aggregate;

import static java.util.Objects.requireNonNull;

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
        States states = groups.states(plan.tracked().keySet().stream()
                .filter(tracked.get()::equals)
                .findFirst()
                .orElseThrow());
        return GroupColumn.of(
                reduction.type(),
                groups.size(),
                memory,
                (group, out, row) -> statistic.finish(reduction, states, group, out, row));
    }

    private void readFolded(Reduction reduction, int first, int count, Vec out) {
        Aggregation function = reduction.function();
        Groups.Word rows = groups.word(plan.offset(Accumulator.ROWS));
        Groups.Word nulls = function == Aggregation.LEN ? null : word(Accumulator.Part.NULLS, reduction.argument(), 0);
        Finisher finisher = finisher(reduction, out);
        for (int row = 0; row < count; row++) {
            int group = first + row;
            long missing = nulls == null ? 0 : nulls.of(group);
            long values = rows.of(group) - missing;
            if (finisher == null) {
                out.longs()[row] = function == Aggregation.NULL_COUNT ? missing : values;
            } else if (values > 0) {
                finisher.finish(group, values, row);
            } else {
                out.setNull(row);
            }
        }
    }

    /// Sets a row from the states of a group with `values` values.
    private interface Finisher {
        void finish(int group, long values, int row);
    }

    /// A count needs none.
    private @Nullable Finisher finisher(Reduction reduction, Vec out) {
        Term term = reduction.argument();
        return switch (reduction.function()) {
            case MIN -> ranked(new Accumulator(Accumulator.Part.LEAST, term), out);
            case MAX -> ranked(new Accumulator(Accumulator.Part.GREATEST, term), out);
            case SUM, MEAN -> {
                boolean mean = reduction.function() == Aggregation.MEAN;
                if (word(Accumulator.Part.FLOAT, term, 0) instanceof Groups.Word floats) {
                    yield (group, values, row) -> setDouble(
                            out, row, Double.longBitsToDouble(floats.of(group)) / (mean ? (double) values : 1));
                }
                Total total =
                        new Total(requireNonNull(sum(Accumulator.Part.LOW, term)), sum(Accumulator.Part.HIGH, term));
                int scale = term.type().decoded() instanceof DataType.Decimal decimal ? decimal.scale() : 0;
                yield mean ? exactMean(total, scale, out) : exactSum(total, scale, reduction, out);
            }
            default -> null;
        };
    }

    private Finisher ranked(Accumulator accumulator, Vec out) {
        Groups.Word best = groups.word(plan.offset(accumulator));
        Ranks ranks = new Ranks(out.type(), accumulator.part() == Accumulator.Part.GREATEST);
        return (group, _, row) -> out.setWords(row, ranks.word(~best.of(group)), 0);
    }

    /// The words of a [Fold#SUM].
    private record Sum(Groups.Word first, Groups.Word second) {
        BigInteger value(int group) {
            return BigInteger.valueOf(second.of(group)).shiftLeft(Long.SIZE).add(BigInteger.valueOf(first.of(group)));
        }
    }

    /// The sum of an exact number's low words, and of what those leave.
    private record Total(Sum low, @Nullable Sum high) {
        boolean isOneWord(int group) {
            return low.second.of(group) == 0 && (high == null || (high.first.of(group) | high.second.of(group)) == 0);
        }

        long word(int group) {
            return low.first.of(group);
        }

        BigInteger value(int group) {
            return high == null
                    ? low.value(group)
                    : low.value(group).add(high.value(group).shiftLeft(Long.SIZE));
        }
    }

    private static Finisher exactSum(Total total, int scale, Reduction reduction, Vec out) {
        return (group, _, row) -> {
            if (total.isOneWord(group)) {
                out.setWords(row, total.word(group), total.word(group) >> 63);
                return;
            }
            BigInteger exact = total.value(group);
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
        return (group, values, row) -> {
            double sum = (double) total.word(group);
            double divisor = (double) values * unit;
            setDouble(
                    out,
                    row,
                    total.isOneWord(group) && Math.max(Math.abs(sum), divisor) < (double) EXACT_IN_DOUBLE
                            ? sum / divisor
                            : new BigDecimal(total.value(group), scale)
                                    .divide(BigDecimal.valueOf(values), MathContext.DECIMAL128)
                                    .doubleValue());
        };
    }

    private static void setDouble(Vec out, int row, double value) {
        out.setWords(row, Double.doubleToRawLongBits(value), 0);
    }

    private Groups.@Nullable Word word(Accumulator.Part part, Term term, int index) {
        int offset = plan.offset(new Accumulator(part, term));
        return offset < 0 ? null : groups.word(offset + index);
    }

    private @Nullable Sum sum(Accumulator.Part part, Term term) {
        return word(part, term, 0) instanceof Groups.Word first
                ? new Sum(first, requireNonNull(word(part, term, 1)))
                : null;
    }
}
