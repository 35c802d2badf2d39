package io.broadhead.lazy.plan;

import io.broadhead.expr.Exprs;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.window.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/// Plans a dynamic group-by whose windows are the periods that truncation gives, so that its rows need no
/// sort.
final class Resampling {
    private Resampling() {}

    static Step plan(Plan.GroupByTime plan, RowScope rows, List<Output> keys, Term times, Interval every) {
        String label = plan.index().name();
        List<Output> allKeys = Stream.concat(
                        keys.stream(), Stream.of(new Output(label, Grid.startOfPeriod(times, every))))
                .toList();
        Selection windows = new Selection(
                allKeys.stream().map(Output::term).toList(),
                Catalog.call("is_valid", times),
                List.of(new Reduction.Key(times, SortOrder.ASCENDING)));
        GroupScope scope = new GroupScope(rows.within(windows), allKeys);
        List<Output> outputs = new ArrayList<>(scope.outputs(plan.aggs()));
        outputs.set(
                keys.size(),
                outputs.get(keys.size())
                        .map(start -> Casts.explicit(start, times.type().decoded(), true)));
        return new Step.Project(inOrder(scope.grouping(rows.step(), OptionalInt.empty()), keys, label), outputs);
    }

    /// Sorts groups by their keys' first appearance and then by time, and drops those with no time.
    private static Step inOrder(Step groups, List<Output> keys, String label) {
        RowScope rows = new RowScope(groups);
        Term start = rows.bind(Exprs.col(label));
        List<Reduction.Key> order = new ArrayList<>();
        if (!keys.isEmpty()) {
            List<Output> partition = Output.all(
                    groups.schema().select(keys.stream().map(Output::name).toList()));
            order.add(
                    new Reduction.Key(rows.within(partition).least(rows.bind(Exprs.rowNumber())), SortOrder.ASCENDING));
        }
        order.add(new Reduction.Key(start, SortOrder.ASCENDING));
        return SelectChecker.sorted(new Step.Filter(rows.step(), List.of(Catalog.call("is_valid", start))), order);
    }
}
