package io.broadhead.gpu.window;

import io.broadhead.expr.DataType;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Output;
import java.util.List;
import java.util.stream.Stream;

/// Finds the windows of a [Grid] of whole days or months that follow one another. They are the runs of rows whose
/// times truncate alike.
final class CalendarPeriods {
    private final String times;
    private final Projection starts;
    private final Projection ends;

    CalendarPeriods(Interval every, Term.Column time) {
        this.times = time.name();
        this.starts = new Projection(List.of(), List.of(new Output(times, Grid.startOfPeriod(time, every))));
        // Where the clocks skip a midnight, a period's length after its start is past the next one's.
        Term next = Periods.moved(new Term.Column(times, time.type().decoded()), every);
        this.ends = new Projection(List.of(), List.of(new Output(times, Grid.startOfPeriod(next, every))));
    }

    static boolean suits(Grid grid, DataType times) {
        return grid.isPeriods()
                && grid.every().nanos() == 0
                && TimeStep.of(times, grid.every()).fixedTicks().isEmpty();
    }

    List<Shader> shaders() {
        return Stream.of(List.of(Periods.KERNELS), starts.shaders(), ends.shaders())
                .flatMap(List::stream)
                .toList();
    }

    /// The rows ascend by time.
    Listing find(Arrangement rows) {
        Work work = rows.work();
        int most = rows.count().most();
        DeviceTable truncated = starts.run(work, rows.table());
        Numbers ofRows = new Numbers(truncated.column(times));
        Buffer marks = work.allocateBits(most);
        work.dispatch(Periods.KERNELS.kernel("mark_periods"), most, ofRows, rows.partitions(), marks);
        Picks anchors = Marks.list(work, marks, rows.count()).tightened(work);
        DeviceTable windows = truncated.pick(work, anchors);
        DeviceColumn end = ends.run(work, windows).column(times);
        Buffer spans = work.allocateLongs(anchors.count().most());
        work.dispatch(
                Periods.KERNELS.kernel("span_periods"),
                anchors.count().most(),
                anchors,
                rows.partitions(),
                rows.numbers(times),
                ofRows,
                new Numbers(end),
                work.failure(),
                spans);
        return new Listing(Frames.listed(rows, spans, anchors.count()), anchors, List.of(windows.column(times), end));
    }
}
