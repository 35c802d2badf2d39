package io.broadhead.gpu.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.WindowOp;
import io.broadhead.lazy.step.WindowRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Runs a [WindowRows] step: finds the windows, and either reduces each or lists its rows.
public final class TimeGrouping implements Operator {
    private final WindowRows step;
    private final Function<Arrangement, Listing> finder;
    private final List<Shader> shaders = new ArrayList<>();
    private final List<Rolling> aggregates;

    public TimeGrouping(WindowRows step) {
        Schema input = step.input().schema();
        UnsupportedStageException.requireFlat(input, step.partitionBy());
        Term.Column time = new Term.Column(step.time(), input.dtype(step.time()));
        this.step = step;
        this.finder = switch (step.windows()) {
            case Grid grid
            when CalendarPeriods.suits(grid, time.type()) -> {
                CalendarPeriods periods = new CalendarPeriods(grid.every(), time);
                shaders.addAll(periods.shaders());
                yield periods::find;
            }
            case Grid grid -> {
                Grids grids = new Grids(grid, step);
                shaders.addAll(grids.shaders());
                yield grids::find;
            }
            case Frame.Period period -> {
                Periods periods = new Periods(period, step.time(), input);
                shaders.addAll(periods.shaders());
                yield rows -> new Listing(periods.find(rows), rows.positions(), List.of());
            }
        };
        this.aggregates = step.aggregates().stream()
                .map(call -> Rolling.of(call, (WindowOp.Rolling) call.op(), input))
                .toList();
        aggregates.forEach(aggregate -> shaders.addAll(aggregate.shaders()));
    }

    @Override
    public List<Shader> shaders() {
        return shaders.stream().distinct().toList();
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst().tightened(work);
        Arrangement rows = Arrangement.of(
                work,
                input,
                Arrangement.groups(work, input, step.partitionBy()),
                List.of(new Step.Ordering(step.time(), SortOrder.ASCENDING)));
        Listing windows = finder.apply(rows);
        Count count = windows.frames().count();
        Buffer lengths = work.allocateInts(count.most());
        NewColumn occupied = NewColumn.of(work, Layout.BIT, count.most(), false);
        work.dispatch(Periods.KERNELS.kernel("measure_windows"), count.most(), windows, lengths, occupied.values());
        Memberships members = step.calls() == null
                ? allMembers(work, windows, lengths)
                : new Memberships(Picks.range(work, count, 0, count.most()), requireNonNull(windows.anchors()));
        List<DeviceColumn> columns =
                new ArrayList<>(rows.table().pick(work, members.positions).columns());
        for (WindowRows.Part part : step.parts().keySet()) {
            columns.add(
                    switch (part) {
                        case ID -> DeviceColumn.ofInts(members.ids.rows());
                        case MEMBER -> members.spread(work, occupied.written(DataType.BOOLEAN, List.of()));
                        case ANCHOR -> members.spread(work, anchorTimes(rows, windows));
                        case START -> members.spread(work, windows.boundaries().getFirst());
                        case END -> members.spread(work, windows.boundaries().getLast());
                    });
        }
        aggregates.forEach(aggregate -> columns.add(aggregate.over(rows, windows.frames())));
        return new DeviceTable(step.schema(), columns, members.positions.count());
    }

    /// The window and the position of each row of the result.
    private record Memberships(Picks ids, Picks positions) {
        /// Gives each row what its window has.
        DeviceColumn spread(Work work, DeviceColumn ofWindows) {
            return ofWindows.pick(work, ids);
        }
    }

    private static Memberships allMembers(Work work, Listing windows, Buffer lengths) {
        Count total = Count.of(Listing.total(work, lengths, windows.frames().count()));
        Buffer ids = work.allocateInts(total.most());
        Buffer positions = work.allocateInts(total.most());
        work.dispatch(
                Periods.KERNELS.kernel("list_members"),
                total.most(),
                windows,
                lengths,
                Argument.word(total.most()),
                ids,
                positions);
        return new Memberships(new Picks(ids, total, false), new Picks(positions, total, false));
    }

    private DeviceColumn anchorTimes(Arrangement rows, Listing windows) {
        DeviceColumn times = rows.table().column(step.time());
        return windows.anchors() instanceof Picks anchors ? times.pick(rows.work(), anchors) : times;
    }
}
