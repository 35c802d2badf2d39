package io.broadhead.gpu.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.WindowRows;
import java.util.List;
import java.util.stream.Stream;

/// Finds the windows of a [Grid] that hold a row. Each position counts the windows whose first row it is, so empty ones
/// cost nothing.
final class Grids {
    /// Sums of a few such lengths fit a word.
    private static final long LONGEST = 1L << 58;

    private final Grid grid;
    private final String times;
    private final DataType boundary;
    private final long every;
    private final long period;
    private final long offset;
    private final Projection origins;

    /// @throws UnsupportedStageException if the windows have no fixed length
    Grids(Grid grid, WindowRows step) {
        Term time = new Term.Column(step.time(), step.input().schema().dtype(step.time()));
        this.grid = grid;
        this.times = step.time();
        this.boundary = step.type(WindowRows.Part.START);
        this.every = ticks(time, grid.every());
        this.period = ticks(time, grid.period());
        this.offset = grid.fromFirstRow() ? 0 : ticks(time, grid.offset());
        this.origins = new Projection(
                List.of(),
                List.of(new Output(times, grid.fromFirstRow() ? time : Grid.startOfPeriod(time, grid.every()))));
    }

    private static long ticks(Term time, Interval length) {
        long ticks = TimeStep.of(time.type(), length)
                .fixedTicks()
                .orElseThrow(() -> new UnsupportedStageException("a grid of \"" + length + "\" follows the calendar"));
        if (ticks <= -LONGEST || ticks >= LONGEST) {
            throw new UnsupportedStageException("a grid of \"" + length + "\" has too many ticks");
        }
        return ticks;
    }

    List<Shader> shaders() {
        return Stream.concat(Stream.of(Periods.KERNELS), origins.shaders().stream())
                .toList();
    }

    /// The rows ascend by time.
    Listing find(Arrangement rows) {
        Work work = rows.work();
        int most = rows.count().most();
        Argument described = Argument.struct(List.of(
                rows.numbers(times),
                rows.partitions(),
                Periods.reach(new Numbers(origins.run(work, rows.table()).column(times)), offset),
                Argument.word(every),
                Argument.word(period),
                Periods.closed(grid.closed()),
                Argument.flag(!grid.fromFirstRow())));
        Buffer offsets = work.allocateInts(most);
        work.dispatch(Periods.KERNELS.kernel("count_opened"), most, described, work.failure(), offsets);
        int count = Listing.total(work, offsets, rows.count());
        Buffer spans = work.allocateLongs(count);
        Picks anchors = new Picks(work.allocateInts(count), Count.of(count), false);
        NewColumn starts = NewColumn.of(work, Layout.of(boundary), count, false);
        NewColumn ends = NewColumn.of(work, Layout.of(boundary), count, false);
        work.dispatch(
                Periods.KERNELS.kernel("find_grid"),
                count,
                described,
                offsets,
                Argument.word(count),
                work.failure(),
                spans,
                anchors.rows(),
                starts,
                ends);
        return new Listing(
                Frames.listed(rows, spans, anchors.count()),
                anchors,
                List.of(starts.written(boundary, List.of()), ends.written(boundary, List.of())));
    }
}
