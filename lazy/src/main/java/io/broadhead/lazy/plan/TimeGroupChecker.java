package io.broadhead.lazy.plan;

import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.RollingGroups;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.WindowRows;
import io.broadhead.lazy.step.Windows;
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

/// Plans a group-by whose groups are windows of time: the rows of each window are listed, and grouped by
/// its number.
final class TimeGroupChecker {
    private final Plan.GroupByTime plan;
    private final RowScope rows;
    private final List<Output> keys;
    private final Term times;

    private TimeGroupChecker(Plan.GroupByTime plan, Step input) {
        this.plan = plan;
        this.rows = new RowScope(input);
        this.keys = rows.bind(plan.keys());
        this.times = rows.bind(plan.index().expr());
    }

    static Step check(Plan.GroupByTime plan, Step input) {
        TimeGroupChecker checker = new TimeGroupChecker(plan, input);
        return switch (plan.groups()) {
            case DynamicGroups groups -> checker.dynamic(groups);
            case RollingGroups groups -> checker.rolling(groups);
        };
    }

    private Step dynamic(DynamicGroups groups) {
        Grid grid = new Grid(
                Interval.parse(groups.every()),
                Interval.parse(groups.period()),
                Interval.parse(groups.offset()),
                groups.closed(),
                groups.fromFirstRow());
        var _ = new Frame.Period(grid.period(), grid.offset(), grid.closed()).checked(times);
        var _ = TimeStep.every(times.type(), grid.every());
        List<Map.Entry<String, WindowRows.Part>> labels = new ArrayList<>();
        if (groups.boundaries()) {
            labels.add(Map.entry("_lower_boundary", WindowRows.Part.START));
            labels.add(Map.entry("_upper_boundary", WindowRows.Part.END));
        }
        labels.add(Map.entry(
                plan.index().name(),
                switch (groups.label()) {
                    case LEFT -> WindowRows.Part.START;
                    case RIGHT -> WindowRows.Part.END;
                    case DATAPOINT -> WindowRows.Part.ANCHOR;
                }));
        return expanded(grid, labels);
    }

    private Step rolling(RollingGroups groups) {
        Interval offset = groups.offset() == null ? null : Interval.parse(groups.offset());
        Frame.Period frame = new Frame.Period(Interval.parse(groups.period()), offset, groups.closed()).checked(times);
        if (!plan.aggs().stream().map(Plan.Named::expr).allMatch(SlidingScope::takes)) {
            return expanded(frame, List.of(Map.entry(plan.index().name(), WindowRows.Part.ANCHOR)));
        }
        SlidingScope scope = new SlidingScope(
                rows.within(Selection.of(keys.stream().map(Output::term).toList())), frame, times);
        List<Output> outputs = new ArrayList<>(keys);
        outputs.add(new Output(plan.index().name(), times));
        plan.aggs().forEach(agg -> outputs.add(new Output(agg.name(), Binder.bind(agg.expr(), scope))));
        return new Step.Project(rows.step(), outputs);
    }

    /// `labels` are the columns that stand between the keys and the aggregates.
    private Step expanded(Windows windows, List<Map.Entry<String, WindowRows.Part>> labels) {
        Step input = rows.step();
        List<Output> columns = new ArrayList<>(Output.all(input.schema()));
        List<String> keyNames = keys.stream()
                .map(key -> Output.name(key.term(), "key", columns))
                .toList();
        String time = Output.name(WindowCalls.ticks(times), "time", columns);
        Step named = Step.Project.unlessIdentity(input, columns);
        SortedMap<WindowRows.Part, String> parts = new TreeMap<>();
        for (WindowRows.Part part : WindowRows.Part.values()) {
            parts.put(
                    part,
                    Output.freshName(
                            "window " + JsonCursor.spelling(part),
                            named.schema().names()));
        }
        WindowRows members = new WindowRows(
                named,
                keyNames,
                time,
                windows,
                parts,
                Binder.abbreviated(plan.index().expr()));

        List<Output> groupKeys = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            groupKeys.add(new Output(
                    keys.get(i).name(),
                    new Term.Column(keyNames.get(i), keys.get(i).term().type())));
        }
        labels.forEach(label -> groupKeys.add(new Output(
                label.getKey(),
                Casts.explicit(members.column(label.getValue()), times.type().decoded(), true))));
        return reduced(members, groupKeys);
    }

    private Step reduced(WindowRows members, List<Output> groupKeys) {
        Term id = members.column(WindowRows.Part.ID);
        Term mask = members.windows() instanceof Grid ? null : members.column(WindowRows.Part.MEMBER);
        RowScope listed = new RowScope(members);
        Output number = new Output(
                Output.freshName(
                        "window",
                        Stream.concat(
                                        groupKeys.stream().map(Output::name),
                                        plan.aggs().stream().map(Plan.Named::name))
                                .toList()),
                id);
        List<Output> allKeys =
                Stream.concat(Stream.of(number), groupKeys.stream()).toList();
        GroupScope scope = new GroupScope(listed.within(new Selection(List.of(id), mask, List.of())), allKeys);
        List<Output> outputs = scope.outputs(plan.aggs());
        return new Step.Project(
                Keys.grouping(new Step.Aggregate(listed.step(), allKeys, scope.measures(), OptionalInt.empty(), true)),
                outputs.subList(1, outputs.size()));
    }
}
