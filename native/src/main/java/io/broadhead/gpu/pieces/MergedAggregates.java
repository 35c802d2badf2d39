package io.broadhead.gpu.pieces;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Writes aggregates as aggregates of their values for each piece. A group first appears among those where it first
/// appears among the rows.
final class MergedAggregates {
    /// A 64-bit word holds any number of so many digits.
    private static final int WORD_DIGITS = 18;

    private final List<Step.Measure> ofPiece = new ArrayList<>();
    private final List<Step.Measure> ofAll = new ArrayList<>();
    private final List<String> names;

    /// Whether a piece gives only groups that have rows in it, so that a null there is some row's.
    private final boolean groupsHaveRows;

    private MergedAggregates(Step.Aggregate step) {
        this.names = new ArrayList<>(step.schema().names());
        this.groupsHaveRows = !step.keys().isEmpty() && step.dense().isEmpty();
    }

    /// Nothing if an aggregate needs more than that.
    static Optional<Merge> of(Stage.Grouping stage) {
        Step.Aggregate step = stage.plan().step();
        MergedAggregates merged = new MergedAggregates(step);
        List<Output> keys = Output.all(Output.schema(step.keys()));
        List<Output> outputs = new ArrayList<>(keys);
        for (Step.Measure measure : step.measures()) {
            if (!(merged.value(measure.reduction()) instanceof Term value)) {
                return Optional.empty();
            }
            outputs.add(new Output(measure.name(), value));
        }
        Step.Aggregate first =
                new Step.Aggregate(step.input(), step.keys(), merged.ofPiece, step.dense(), step.ordered());
        Step.Aggregate second = new Step.Aggregate(first, keys, merged.ofAll, step.dense(), step.ordered());
        return Optional.of(new Merge(
                new Stage.Grouping(stage.input(), stage.conditions(), new AggregatePlan(first)),
                List.of(
                        new Stage.Grouping(first.schema(), List.of(), new AggregatePlan(second)),
                        new Stage.Projection(second.schema(), List.of(), outputs))));
    }

    private @Nullable Term value(Reduction reduction) {
        return switch (reduction.function()) {
            case SUM, COUNT, LEN, NULL_COUNT -> twice(reduction, Aggregation.SUM);
            case MIN, MAX, ANY, ALL, BITWISE_AND, BITWISE_OR, BITWISE_XOR -> twice(reduction, reduction.function());
            case FIRST, LAST ->
                reduction.order().isEmpty()
                                && (reduction.options().flag("skip_nulls")
                                        || (groupsHaveRows && reduction.filter() == null))
                        ? twice(reduction, reduction.function())
                        : null;
            case MEAN -> mean(reduction);
            default -> null;
        };
    }

    private Term twice(Reduction first, Aggregation second) {
        String name = Output.freshName("(partial " + ofPiece.size() + ")", names);
        names.add(name);
        Term column = new Term.Column(name, first.type());
        ofPiece.add(new Step.Measure(name, first));
        FunctionOptions options = second == first.function() ? first.options() : second.defaults();
        ofAll.add(new Step.Measure(name, Reduction.of(new Compound.Aggregate(second, options), List.of(column))));
        return column;
    }

    /// The mean of exact numbers is correctly rounded, as one division of exact operands is. A strict cast fails where
    /// an operand is not exact, and so leaves the query to the CPU.
    private @Nullable Term mean(Reduction mean) {
        DataType type = mean.argument().type().decoded();
        int scale = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
        if (type instanceof DataType.Decimal256 || scale > WORD_DIGITS) {
            return null;
        }
        Term sum = total(Aggregation.SUM, mean);
        Term count = total(Aggregation.COUNT, mean);
        if (type instanceof DataType.Decimal) {
            Term unit = new Term.Constant(
                    Scalar.of(DataType.INT64, BigInteger.TEN.pow(scale).longValueExact()));
            Term narrow = Casts.explicit(sum, DataType.decimal(WORD_DIGITS, scale), true);
            sum = Casts.explicit(Catalog.call("mul_checked", narrow, unit), DataType.INT64, true);
            count = Catalog.call("mul_checked", count, unit);
        }
        return Catalog.call(
                "div", Casts.explicit(sum, DataType.FLOAT64, true), Casts.explicit(count, DataType.FLOAT64, true));
    }

    private Term total(Aggregation function, Reduction mean) {
        Reduction ofRows = Reduction.of(function, mean.argument());
        return twice(mean.filter() instanceof Term filter ? ofRows.filtered(filter) : ofRows, Aggregation.SUM);
    }
}
