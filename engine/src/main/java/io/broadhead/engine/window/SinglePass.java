package io.broadhead.engine.window;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.partition.RowReader;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.DataType;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// Runs the functions that need one word of state for each partition, taking the rows as they lie. That
/// spares arranging them by partition and putting the results back.
final class SinglePass {
    private final Table table;
    private final Window.Call call;
    private final @Nullable GroupIds groups;
    private final Context context;
    private final MemoryBudget scratch;

    private SinglePass(
            Table table, Window.Call call, @Nullable GroupIds groups, Context context, MemoryBudget scratch) {
        this.table = table;
        this.call = call;
        this.groups = groups;
        this.context = context;
        this.scratch = scratch;
    }

    /// The results of a function that sees rows in their own order. It gives nothing for one of another kind, or if
    /// a total overflows, and leaves both to [CallRunner].
    static Optional<Column> run(Table table, Window.Call call, @Nullable GroupIds groups, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            return new SinglePass(table, call, groups, context, scratch).run();
        }
    }

    private Optional<Column> run() {
        if (call.op() instanceof WindowOp.Take take && groups == null && Takes.operandCount(call) < 3) {
            Column values = take.series() instanceof ColumnLiteral series ? Column.of(series) : values();
            Column indices = table.column(call.operands().get(Takes.operandCount(call) - 1));
            Column places = take.placed() ? table.column(call.operands().getLast()) : null;
            return Optional.of(Takes.whole(values, indices, places, take.rule(), call.label(), context));
        }
        OptionalInt shift = Shifts.distance(call.op());
        if (groups == null) {
            return shift.isPresent()
                    ? Optional.of(Shifts.whole(values(), shift.getAsInt(), context))
                    : Optional.empty();
        }
        if (shift.isPresent() && Math.abs(shift.getAsInt()) == 1) {
            return Optional.of(neighbours(groups, shift.getAsInt()));
        }
        if (call.op() == WindowOp.Rank.ORDINAL) {
            return Optional.of(rowNumbers(groups));
        }
        return isRunningSum() ? runningSums(groups) : Optional.empty();
    }

    private Column values() {
        return table.column(call.operands().getFirst());
    }

    private long[] newStates(int count) {
        scratch.reserve((long) Long.BYTES * count);
        return new long[count];
    }

    /// Each row's previous value in its partition if `direction` is 1, and its next if -1.
    private Column neighbours(GroupIds partitions, int direction) {
        int[] ids = partitions.ids();
        scratch.reserve(Integer.BYTES * ((long) ids.length + partitions.count()));
        int[] picks = new int[ids.length];
        int[] latest = new int[partitions.count()];
        Arrays.fill(latest, Gather.NULL);
        for (int i = 0; i < ids.length; i++) {
            int row = direction > 0 ? i : ids.length - 1 - i;
            picks[row] = latest[ids[row]];
            latest[ids[row]] = row;
        }
        return Gather.column(values(), picks, context);
    }

    private Column rowNumbers(GroupIds partitions) {
        int[] ids = partitions.ids();
        long[] counts = newStates(partitions.count());
        return Tabulation.of(
                call.type(),
                ids.length,
                (out, start, count) -> {
                    int[] numbers = out.ints();
                    for (int i = 0; i < count; i++) {
                        numbers[i] = (int) ++counts[ids[(int) start + i]];
                    }
                },
                context.onOneThread());
    }

    private boolean isRunningSum() {
        return call.op() instanceof WindowOp.Rolling rolling
                && rolling.statistic().function() == Aggregation.SUM
                && rolling.frame().equals(Frame.Rows.RUNNING)
                && rolling.keepsNulls()
                && !rolling.wraps()
                && (call.type().equals(DataType.INT64) || call.type().equals(DataType.FLOAT64));
    }

    private Optional<Column> runningSums(GroupIds partitions) {
        RowReader reader = new RowReader(table.select(List.of(call.operands().getFirst())));
        int rows = (int) table.rows();
        long[] totals = newStates(partitions.count());
        int[] ids = new int[Math.min(rows, Batch.MAX_ROWS)];
        Vec sums = new Vec(call.type(), ids.length);
        ColumnBuilder result = new ColumnBuilder(call.type(), context.memory(), rows);
        for (int row = 0, count; row < rows; row += count) {
            context.checkCancelled();
            Batch batch = reader.next(row, rows);
            count = batch.size();
            Vec values = batch.column(0);
            System.arraycopy(partitions.ids(), row, ids, 0, count);
            long[] words = Operand.words(values, count);
            if (call.type() instanceof DataType.Floating) {
                addFloats(words, ids, count, totals, sums.longs());
            } else if (!addIntegers(words, ids, count, totals, sums.longs())) {
                return Optional.empty();
            }
            sums.noNulls();
            sums.addNulls(values, count);
            result.append(sums, count);
        }
        return Optional.of(result.finish());
    }

    private static void addFloats(long[] values, int[] ids, int count, long[] totals, long[] sums) {
        for (int i = 0; i < count; i++) {
            sums[i] = Double.doubleToRawLongBits(
                    Double.longBitsToDouble(totals[ids[i]]) + Double.longBitsToDouble(values[i]));
            totals[ids[i]] = sums[i];
        }
    }

    /// Says whether every total fits.
    private static boolean addIntegers(long[] values, int[] ids, int count, long[] totals, long[] sums) {
        long overflows = 0;
        for (int i = 0; i < count; i++) {
            long before = totals[ids[i]];
            long sum = before + values[i];
            overflows |= (before ^ sum) & (values[i] ^ sum);
            totals[ids[i]] = sum;
            sums[i] = sum;
        }
        return overflows >= 0;
    }
}
