package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.Arrays;
import java.util.Optional;

/// Runs a forward fill or a running extreme of a whole column whose values fit a word. Each carries one value from row
/// to row, and so needs neither indices nor a gather.
final class CarriedValues {
    private final Aggregation function;
    private final Ranks ranks;
    private final long[] merits = new long[Batch.MAX_ROWS];
    private boolean started;
    private long carried;
    private long best;

    private CarriedValues(Aggregation function, DataType type) {
        this.function = function;
        this.ranks = new Ranks(type, function == Aggregation.MAX);
    }

    /// Nothing for a function of another kind.
    static Optional<Column> run(Window.Call call, Table table, Context context) {
        if (!(call.op() instanceof WindowOp.Rolling op
                && op.frame().equals(Frame.Rows.RUNNING)
                && op.minSamples() == 1)) {
            return Optional.empty();
        }
        Aggregation function = op.statistic().function();
        Column values = table.column(call.operands().getFirst());
        if (function == Aggregation.LAST && values.type().equals(call.type()) && values.nullCount() == 0) {
            return Optional.of(values);
        }
        boolean extreme = (function == Aggregation.MIN || function == Aggregation.MAX) && op.keepsNulls();
        if (!(extreme || function == Aggregation.LAST) || !Ranks.exist(call.type())) {
            return Optional.empty();
        }
        CarriedValues state = new CarriedValues(function, call.type());
        ColumnBuilder result = new ColumnBuilder(call.type(), context.memory(), values.length());
        values.forEachBatch((batch, count) -> {
            context.checkCancelled();
            state.replace(batch, count);
            result.append(batch, count);
        });
        return Optional.of(result.finish());
    }

    private void replace(Vec batch, int count) {
        if (function != Aggregation.LAST) {
            extremes(batch, count);
        } else if (batch.validity() instanceof byte[] valid) {
            fill(batch, valid, count);
        } else {
            started = true;
            carried = batch.word(count - 1);
        }
    }

    /// A null holds zeros, so its mark can mask the carried value in without a branch.
    private void fill(Vec batch, byte[] valid, int count) {
        int first = 0;
        while (!started && first < count && valid[first] == 0) {
            first++;
        }
        started |= first < count;
        long value = carried;
        if (batch.layout().inInts()) {
            int[] words = batch.ints();
            for (int i = first; i < count; i++) {
                value = words[i] | (value & (valid[i] - 1L));
                words[i] = (int) value;
            }
        } else {
            long[] words = batch.longs();
            for (int i = first; i < count; i++) {
                value = words[i] | (value & (valid[i] - 1L));
                words[i] = value;
            }
        }
        carried = value;
        if (first == 0) {
            batch.noNulls();
        } else {
            Arrays.fill(valid, first, count, (byte) 1);
        }
    }

    private void extremes(Vec batch, int count) {
        ranks.write(batch, count, merits);
        byte[] valid = batch.validity();
        int from = 0;
        for (int i = 0; i < count; i++) {
            if ((merits[i] < best || !started) && (valid == null || valid[i] != 0)) {
                spread(batch, from, i);
                from = i;
                started = true;
                best = merits[i];
                carried = batch.word(i);
            }
        }
        spread(batch, from, count);
        if (valid != null) {
            clearNulls(batch, valid, count);
        }
    }

    private void spread(Vec batch, int from, int to) {
        if (batch.layout().inInts()) {
            Arrays.fill(batch.ints(), from, to, (int) carried);
        } else {
            Arrays.fill(batch.longs(), from, to, carried);
        }
    }

    /// Puts zeros in the rows that are marked null, without a branch.
    static void clearNulls(Vec batch, byte[] valid, int count) {
        int[] ints = batch.ints();
        long[] longs = batch.longs();
        for (int i = 0; batch.layout().inInts() && i < count; i++) {
            ints[i] &= -valid[i];
        }
        for (int i = 0; !batch.layout().inInts() && i < count; i++) {
            longs[i] &= -valid[i];
        }
    }
}
