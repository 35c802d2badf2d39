package io.broadhead.engine.window;

import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.lazy.step.Grid;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Finds the windows of a [Grid] whose first rows lie in one piece. Times ascend within each partition.
final class GridWalk {
    private static final int RESERVED_AT_ONCE = 256;

    private final Grid grid;
    private final Piece piece;
    private final Context context;
    private final Timeline times;
    private final TimeProbe outside;
    private final TimeStep every;
    private final TimeStep period;
    private final TimeStep offset;
    private final IntStream.Builder lows = IntStream.builder();
    private final IntStream.Builder highs = IntStream.builder();
    private final IntStream.Builder anchors = IntStream.builder();
    private final LongStream.Builder starts = LongStream.builder();
    private final LongStream.Builder ends = LongStream.builder();
    private final boolean startsDays;
    private long found;

    /// The start of the present partition's window number 0.
    private long origin;

    GridWalk(Grid grid, Piece piece, Operand column, TimeProbe outside, Context context) {
        this.outside = outside;
        this.grid = grid;
        this.piece = piece;
        this.context = context;
        this.times = new Timeline(column);
        this.every = TimeStep.every(column.type(), grid.every());
        this.period = TimeStep.of(column.type(), grid.period());
        this.offset = TimeStep.of(column.type(), grid.offset());
        this.startsDays = every.fixedTicks().isEmpty()
                && grid.every().nanos() == 0
                && grid.offset().signum() == 0
                && !grid.fromFirstRow();
    }

    /// The piece's windows, by partition and then by time.
    ///
    /// @throws ArithmeticException if a boundary does not fit 64 bits
    Spans walk() {
        int[] bounds = piece.sequence().starts();
        for (int partition = piece.sequence().partitionAt(piece.from()); bounds[partition] < piece.to(); partition++) {
            walk(bounds[partition], Math.min(piece.end(), bounds[partition + 1]) - piece.base());
        }
        return new Spans(
                lows.build().toArray(),
                highs.build().toArray(),
                anchors.build().toArray(),
                starts.build().toArray(),
                ends.build().toArray());
    }

    /// `partition` is the position at which one starts, and `end` the index past what the piece has of it.
    private void walk(int partition, int end) {
        int first = Math.max(partition, piece.from()) - piece.base();
        int owned = Math.min(end, piece.to() - piece.base());
        boolean resumes = partition < piece.from();
        if (!times.has(first)) {
            return;
        }
        boolean skipsStart = !grid.closed().holdsStart();
        long earliest = resumes ? outside.at(partition).orElseThrow() : times.at(first);
        origin = grid.fromFirstRow() ? earliest : offset.add(every.truncate(earliest));
        long number = grid.fromFirstRow() ? 0 : Math.min(0, firstAfter(earliest, !skipsStart) - 1);
        if (resumes) {
            // A window that does not start after the row before belongs to an earlier piece.
            number = Math.max(number, firstAfter(outside.at(piece.from() - 1).orElseThrow(), !skipsStart));
        }
        for (int low = first, high = first; ; number++) {
            long start = start(number);
            low = times.seekFar(low, start, skipsStart, first, end);
            if (low >= owned || !times.has(low)) {
                return;
            }
            long stop = grid.period().equals(grid.every()) ? start(number + 1) : period.add(start);
            high = times.seekFar(high, stop, grid.closed().holdsEnd(), first, end);
            if (high > low) {
                add(low, high, start, stop);
            } else {
                // Periods vary in length, but a window that starts two of them before a time has ended by then.
                number = Math.max(
                        number,
                        firstAfter(period.add(times.at(low), period.fixedTicks().isPresent() ? -1 : -2), false) - 1);
            }
        }
    }

    private long start(long number) {
        long start = every.add(origin, number);
        // Where the clocks skip the first window's midnight, the others still start at theirs.
        return startsDays ? every.truncate(start) : start;
    }

    /// The number of the first window that starts after a time, or also at it unless `strictly`.
    private long firstAfter(long time, boolean strictly) {
        if (every.fixedTicks().isPresent()) {
            long distance = Math.subtractExact(time, origin);
            long ticks = every.fixedTicks().getAsLong();
            return strictly ? Math.floorDiv(distance, ticks) + 1 : Math.ceilDiv(distance, ticks);
        }
        LongPredicate after = number -> strictly ? start(number) > time : start(number) >= time;
        long low = -1;
        long high = 1;
        while (after.test(low)) {
            low *= 2;
        }
        while (!after.test(high)) {
            high *= 2;
        }
        while (high - low > 1) {
            long middle = (low + high) >> 1;
            if (after.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    private void add(int low, int high, long start, long stop) {
        if (found++ % RESERVED_AT_ONCE == 0) {
            context.checkCancelled();
            Expansion.checkRows(found);
            context.memory().reserve(2L * Spans.BYTES_EACH * RESERVED_AT_ONCE);
        }
        lows.add(piece.base() + low);
        highs.add(piece.base() + high);
        anchors.add(piece.row(low));
        starts.add(start);
        ends.add(stop);
    }
}
