package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/// Runs a [Carry] over a whole column, which needs neither indices nor a gather.
///
/// Threads first find what each part of the earlier stripes would carry on its own. Running the function over those
/// few values then tells each stripe where to start.
final class RunningValues {
    private final DataType type;
    private final Supplier<Carry> newCarry;
    private final Context context;

    private RunningValues(DataType type, Supplier<Carry> newCarry, Context context) {
        this.type = type;
        this.newCarry = newCarry;
        this.context = context;
    }

    /// Nothing for a function of another kind, or where a result overflows.
    static Optional<Column> run(Window.Call call, Table table, boolean backwards, Context context) {
        if (!(call.op() instanceof WindowOp.Rolling op
                && op.frame().equals(Frame.Rows.RUNNING)
                && op.minSamples() == 1)) {
            return Optional.empty();
        }
        Aggregation function = op.statistic().function();
        DataType type = call.type();
        Column values = table.column(call.operands().getFirst());
        if (function == Aggregation.LAST && values.type().equals(type) && values.nullCount() == 0) {
            return Optional.of(values);
        }
        int capacity = Math.min(Partitions.rowCount(table), Batch.MAX_ROWS);
        boolean ranked = Ranks.exist(type);
        boolean totals = op.keepsNulls() && (function == Aggregation.SUM || function == Aggregation.PRODUCT_CHECKED);
        Supplier<Carry> newCarry;
        if (totals && (type.equals(DataType.INT64) || type.equals(DataType.FLOAT64))) {
            newCarry = () -> new Carry.Total(type, function != Aggregation.SUM, capacity);
        } else if (ranked && op.keepsNulls() && (function == Aggregation.MIN || function == Aggregation.MAX)) {
            newCarry = () -> new Carry.Extreme(type, function == Aggregation.MAX, capacity);
        } else if (ranked && function == Aggregation.LAST) {
            newCarry = Carry.Fill::new;
        } else {
            return Optional.empty();
        }
        // Floats would round otherwise if they were combined in parts.
        RunningValues running = new RunningValues(
                type, newCarry, totals && type instanceof DataType.Floating ? context.onOneThread() : context);
        return backwards
                ? running.over(reversed(values, context)).map(results -> reversed(results, context))
                : running.over(values);
    }

    private Optional<Column> over(Column values) {
        List<Stripe> stripes = Stripe.cut((int) values.length(), context.threads());
        List<Stripe> parts = new ArrayList<>();
        for (Stripe stripe : stripes.subList(0, stripes.size() - 1)) {
            int middle = stripe.from() + stripe.size() / 2;
            parts.addAll(List.of(new Stripe(stripe.from(), middle), new Stripe(middle, stripe.to())));
        }
        List<Carry> alone = context.map(parts.size(), i -> pass(newCarry.get(), values, parts.get(i), (_, _) -> {}));
        AtomicBoolean overflowed = new AtomicBoolean();
        Column results = Tabulation.byStripes(type, (int) values.length(), context, (stripe, result) -> {
            int earlier = 0;
            while (earlier < parts.size() && parts.get(earlier).from() < stripe.from()) {
                earlier++;
            }
            if (pass(after(alone.subList(0, earlier)), values, stripe, result::append).overflowed) {
                overflowed.set(true);
            }
        });
        return overflowed.get() ? Optional.empty() : Optional.of(results);
    }

    private Carry after(List<Carry> earlier) {
        Carry carry = newCarry.get();
        for (Carry part : earlier) {
            if (part.started) {
                Vec value = new Vec(type, 1);
                value.setWords(0, part.carried, 0);
                var _ = carry.next(value, 1);
            }
        }
        return carry;
    }

    private Carry pass(Carry carry, Column values, Stripe rows, ObjIntConsumer<Vec> results) {
        values.slice(rows.from(), rows.size()).forEachBatch((batch, count) -> {
            context.checkCancelled();
            results.accept(carry.next(batch, count), count);
        });
        return carry;
    }

    private static Column reversed(Column values, Context context) {
        return Tabulation.byStripes(values.type(), (int) values.length(), context, (stripe, result) -> {
            int[] downwards = new int[Math.min(stripe.size(), Batch.MAX_ROWS)];
            Arrays.setAll(downwards, row -> -row);
            Vec batch = new Vec(values.type(), downwards.length);
            for (Chunk chunk : values.slice(values.length() - stripe.to(), stripe.size())
                    .chunks()
                    .reversed()) {
                for (int last = chunk.length() - 1; last >= 0; last -= downwards.length) {
                    context.checkCancelled();
                    int count = Math.min(downwards.length, last + 1);
                    result.append(chunk.load(last, downwards, count, batch), count);
                }
            }
        });
    }
}
