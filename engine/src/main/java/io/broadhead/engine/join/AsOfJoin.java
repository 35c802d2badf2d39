package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.pipeline.Computed;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.OrderWords;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinKey;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/// An [AsOfStep] whose right input has been read, grouped by its keys and sorted by time. Neither input
/// need come sorted.
public final class AsOfJoin {
    private static final int NEAR = 8;

    private final AsOfStep step;
    private final Sides sides;
    private final Context context;
    private final Supplier<Lookup> groups;
    private final Buckets buckets;

    /// The time of each of the buckets' rows, as [OrderWords] writes it.
    private final long[] times;

    private final Evaluator probeTime;
    private final boolean floats;

    /// The greatest distance, as [#distance] gives it.
    private final long tolerance;

    /// @param context its budget must stay open until the join's rows have all been read
    public AsOfJoin(AsOfStep step, Table right, long probes, Context context) {
        this.step = step;
        this.sides = new Sides(
                new HeldRows(right, probes, context.memory()), step.left().schema(), false);
        this.context = context;
        this.floats = step.time().left().type().decoded() instanceof DataType.Floating;
        Column time = Computed.table(right, List.of(withoutNaN(step.time().right())), context)
                .columns()
                .getFirst();
        int[] order = OrderWords.sortedRows(time, context);
        if (step.by().isEmpty()) {
            this.groups = () -> (probe, ids) -> Arrays.fill(ids, 0, probe.size(), 0);
            this.buckets = new Buckets(new int[] {0, order.length}, order);
        } else {
            HeldKeys keys =
                    new HeldKeys(right, step.by().stream().map(JoinKey::right).toList(), probes, context);
            this.groups = keys.lookups(
                    sides.probe(), step.by().stream().map(JoinKey::left).toList());
            this.buckets = Buckets.of(keys.index().idsOfRows(), keys.index().idLimit(), order, context.memory());
        }
        long[] byRow = OrderWords.of(time, context.memory());
        this.times = Arrays.stream(buckets.rows()).mapToLong(row -> byRow[row]).toArray();
        this.probeTime =
                new Evaluator(sides.probe(), List.of(withoutNaN(step.time().left())));
        this.tolerance = step.toleranceWord();
    }

    private Term withoutNaN(Term time) {
        return floats
                ? Catalog.call(
                        "if_else",
                        Catalog.call("eq", time, time),
                        time,
                        new Term.Constant(Scalar.of(DataType.FLOAT64, null)))
                : time;
    }

    /// The join's rows, given the left's.
    public Pipeline rows(Pipeline left, Meter meter) {
        return left.rowForRow(
                next -> new LookupProber(new Search(), LookupProber.Keeps.ALL_PAIRS, sides, context.simd(), next),
                sides.probeOrigins(),
                meter);
    }

    /// An unsigned word that grows with the distance between two times.
    private long distance(long earlier, long later) {
        if (!floats || earlier == later) {
            return later - earlier;
        }
        return Double.doubleToRawLongBits(Double.longBitsToDouble(Floats.flipNegative(later))
                - Double.longBitsToDouble(Floats.flipNegative(earlier)));
    }

    private final class Search implements Lookup {
        private final Lookup ids = groups.get();
        private final Evaluator.Results values = probeTime.newResults(context.memory());
        private final long[] words = new long[Batch.MAX_ROWS];

        /// Where the last search in some groups ended. Times that come in order are found a few places on.
        private final int[] lastPlaces = new int[Integer.highestOneBit(Math.min(buckets.starts().length, 1 << 13)) * 2];

        @Override
        public void find(Batch probe, int[] found) {
            ids.find(probe, found);
            values.compute(probe);
            Vec time = values.get(0);
            OrderWords.write(time, probe.size(), words);
            for (int row = 0; row < probe.size(); row++) {
                found[row] = found[row] < 0 || time.isNull(row) ? -1 : match(found[row], words[row]);
            }
        }

        private int match(int group, long time) {
            int from = buckets.starts()[group];
            int to = buckets.starts()[group + 1];
            int before = step.direction() == AsOfStep.Direction.FORWARD
                    ? -1
                    : place(group, from, to, time, step.exact()) - 1;
            int after =
                    step.direction() == AsOfStep.Direction.BACKWARD ? to : place(group, from, to, time, !step.exact());
            boolean backward = before >= from
                    && (after == to
                            || Long.compareUnsigned(distance(times[before], time), distance(time, times[after])) <= 0);
            if (!backward && after == to) {
                return -1;
            }
            long distance = backward ? distance(times[before], time) : distance(time, times[after]);
            return Long.compareUnsigned(distance, tolerance) <= 0 ? buckets.rows()[backward ? before : after] : -1;
        }

        private int place(int group, int from, int to, long time, boolean pastEqual) {
            int slot = group & (lastPlaces.length - 1);
            int low = Math.clamp(lastPlaces[slot] - 2, from, to);
            int high = Math.min(to, low + NEAR);
            boolean near = (low == from || times[low - 1] < time) && (high == to || times[high] > time);
            lastPlaces[slot] = Bisection.countBelow(times, near ? low : from, near ? high : to, time, pastEqual);
            return lastPlaces[slot];
        }
    }
}
