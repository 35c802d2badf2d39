package io.broadhead.lazy.plan;

import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.RollingGroups;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.time.Zone;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.WindowRows;
import io.broadhead.lazy.window.SlidingScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Plans a group-by whose groups are windows of time, in the cheapest way that suits it.
///
/// | Windows | Aggregates | Plan |
/// |---|---|---|
/// | Periods of the calendar or the clock | Any, but see below | A group-by on the truncated time |
/// | Any | Those that can slide | Rolling kernels, whose time does not grow with the overlap |
/// | Any | Any | A group-by on the rows of each window, listed in turn |
///
/// The last two need the rows in order of time. Where they seem to be so already, sliding beats the group-by.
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
        TimeStep every = TimeStep.every(times.type(), grid.every());
        // Steps of the clock that cross a change of offset no longer start where truncation does.
        boolean truncates = grid.isPeriods()
                && (grid.every().nanos() == 0 || Zone.of(times.type()).isFixed());
        if (truncates
                && groups.label() == DynamicGroups.Label.LEFT
                && !groups.boundaries()
                && !(slides() && seemsAscending(times, rows.step()))) {
            return Resampling.plan(plan, rows, keys, times, grid.every());
        }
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
        WindowListing listing = new WindowListing(plan, rows, keys, times, labels);
        // Sliding would compute the aggregates' arguments in the gaps between windows too, where they might raise.
        boolean gaps = TimeStep.of(times.type(), grid.period()).add(0) < every.add(0);
        return slides() && !gaps ? listing.sliding(grid) : listing.expanded(grid);
    }

    private Step rolling(RollingGroups groups) {
        Interval offset = groups.offset() == null ? null : Interval.parse(groups.offset());
        Frame.Period frame = new Frame.Period(Interval.parse(groups.period()), offset, groups.closed()).checked(times);
        if (!slides()) {
            return new WindowListing(
                            plan,
                            rows,
                            keys,
                            times,
                            List.of(Map.entry(plan.index().name(), WindowRows.Part.ANCHOR)))
                    .expanded(frame);
        }
        SlidingScope scope = new SlidingScope(
                rows.within(keys), times, frame, (calls, op, values) -> calls.rollingBy(op, values, times));
        List<Output> outputs = new ArrayList<>(keys);
        outputs.add(new Output(plan.index().name(), times));
        plan.aggs().forEach(agg -> outputs.add(new Output(agg.name(), Binder.bind(agg.expr(), scope))));
        return new Step.Project(rows.step(), outputs);
    }

    private boolean slides() {
        return plan.aggs().stream().map(Plan.Named::expr).allMatch(SlidingScope::takes);
    }

    private static boolean seemsAscending(Term term, Step step) {
        return term instanceof Term.Column column
                && switch (step) {
                    case Step.Scan scan -> scan.source().seemsAscending(column.name());
                    case Step.Project project ->
                        Output.origin(project.outputs(), column.name())
                                .filter(origin -> seemsAscending(origin, project.input()))
                                .isPresent();
                    default -> false;
                };
    }
}
