package io.broadhead.lazy.plan;

import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.NestedKeys;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowRows;
import io.broadhead.lazy.step.Windows;
import io.broadhead.lazy.window.HiddenColumns;
import io.broadhead.lazy.window.Selection;
import io.broadhead.lazy.window.SlidingScope;
import io.broadhead.lazy.window.WindowCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Plans a group-by over time around a [WindowRows] step.
///
/// @param labels the columns that stand between the keys and the aggregates
record WindowListing(
        Plan.GroupByTime plan,
        RowScope rows,
        List<Output> keys,
        Term times,
        List<Map.Entry<String, WindowRows.Part>> labels) {
    /// The step computes the aggregates itself.
    Step sliding(Grid grid) {
        List<Window.Call> calls = new ArrayList<>();
        SlidingScope scope = new SlidingScope(
                rows.within(keys), times, grid, (functions, op, values) -> functions.listed(op, values, calls::add));
        List<Output> aggs = plan.aggs().stream()
                .map(agg -> new Output(agg.name(), Binder.bind(agg.expr(), scope)))
                .toList();
        WindowRows windows = step(grid, List.copyOf(calls));
        return new Step.Project(
                windows, Stream.concat(leading(windows).stream(), aggs.stream()).toList());
    }

    /// The step lists each window's rows, and they are grouped by its number.
    Step expanded(Windows windows) {
        WindowRows members = step(windows, null);
        List<Output> leading = leading(members);
        Term id = members.column(WindowRows.Part.ID);
        Term mask = windows instanceof Grid ? null : members.column(WindowRows.Part.MEMBER);
        List<String> taken = Stream.concat(
                        leading.stream().map(Output::name), plan.aggs().stream().map(Plan.Named::name))
                .toList();
        List<Output> groupKeys = Stream.concat(
                        Stream.of(new Output(Output.freshName("window", taken), id)), leading.stream())
                .toList();
        RowScope listed = rows.after(members);
        GroupScope scope = new GroupScope(listed.within(new Selection(List.of(id), mask, List.of())), groupKeys);
        List<Output> outputs = scope.outputs(plan.aggs());
        return new Step.Project(scope.grouping(listed.step(), OptionalInt.empty()), outputs.subList(1, outputs.size()));
    }

    private WindowRows step(Windows windows, @Nullable List<Window.Call> calls) {
        HiddenColumns hidden = rows.hidden();
        List<String> keyNames = keys.stream()
                .map(key -> hidden.name(Keys.canonical(key.term())))
                .toList();
        String time = hidden.name(WindowCalls.ticks(times));
        SortedMap<WindowRows.Part, String> parts = new TreeMap<>();
        Stream.concat(
                        Stream.of(WindowRows.Part.ID, WindowRows.Part.MEMBER),
                        labels.stream().map(Map.Entry::getValue))
                .distinct()
                .forEach(part -> parts.put(part, hidden.fresh("window " + JsonCursor.spelling(part))));
        return new WindowRows(
                rows.step(),
                keyNames,
                time,
                windows,
                parts,
                calls,
                Binder.abbreviated(plan.index().expr()));
    }

    /// The keys and the labels.
    private List<Output> leading(WindowRows step) {
        List<Output> columns = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            String name = step.partitionBy().get(i);
            Term canonical = new Term.Column(name, step.schema().dtype(name));
            columns.add(keys.get(i).map(key -> NestedKeys.decode(canonical, key.type())));
        }
        labels.forEach(label -> columns.add(new Output(
                label.getKey(),
                Casts.explicit(step.column(label.getValue()), times.type().decoded(), true))));
        return columns;
    }
}
