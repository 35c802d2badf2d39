package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Optional;

/// Answers an aggregate that only counts a source's rows, values and nulls from what the source states.
final class StatedCounts {
    private StatedCounts() {}

    /// The one row of a stage that reads `source`, or nothing if it asks for more than the source states. A stage that
    /// takes no column is left to the scan, which has nothing to read for it.
    static Optional<Table> of(Stage stage, Source source) {
        if (!(stage instanceof Stage.Grouping(var _, var conditions, AggregatePlan plan))
                || stage.input().size() == 0
                || !conditions.isEmpty()
                || !plan.step().keys().isEmpty()) {
            return Optional.empty();
        }
        List<Reduction> reductions =
                plan.step().measures().stream().map(Step.Measure::reduction).toList();
        if (!reductions.stream().allMatch(StatedCounts::isPlainCount)) {
            return Optional.empty();
        }
        return source.counts(stage.input().names())
                .map(counts -> new Table(
                        plan.step().schema(),
                        reductions.stream()
                                .map(count -> Column.ofBoxed(count.type(), 1, _ -> answer(count, counts)))
                                .toList(),
                        1));
    }

    private static boolean isPlainCount(Reduction reduction) {
        Aggregation function = reduction.function();
        return reduction.filter() == null
                && (function == Aggregation.LEN
                        || ((function == Aggregation.COUNT || function == Aggregation.NULL_COUNT)
                                && reduction.argument() instanceof Term.Column));
    }

    private static long answer(Reduction count, Source.Counts counts) {
        if (count.function() == Aggregation.LEN || !(count.argument() instanceof Term.Column column)) {
            return counts.rows();
        }
        long nulls = requireNonNull(counts.nulls().get(column.name()));
        return count.function() == Aggregation.COUNT ? counts.rows() - nulls : nulls;
    }
}
