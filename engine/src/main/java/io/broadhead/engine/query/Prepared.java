package io.broadhead.engine.query;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.kernel.RowFailure;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A query of one result column that was planned once, for tables of few rows, where planning would cost more than the
/// work. Any threads may run it.
///
/// One that is a single stage also keeps a worker, with its kernels and arrays, from one run to the next.
public final class Prepared {
    /// A query on more rows is worth sharing among threads.
    private static final int MOST_ROWS = 16_000;

    private final Schema input;
    private final Node root;
    private final @Nullable Supplier<SmallStage> newWorker;
    private final AtomicReference<@Nullable SmallStage> idle = new AtomicReference<>();

    /// @param plan reads one table in memory, whose rows do not matter
    public Prepared(Schema input, Step plan) {
        this.input = input;
        this.root = Planner.plan(plan, Settings.defaults().withTarget(Target.CPU), false);
        this.newWorker = root instanceof Node.Fused fused && fused.input() instanceof Node.Read
                ? SmallStage.of(fused.stage(), input).orElse(null)
                : null;
    }

    /// Whether a column is small and plain enough that a kept worker holds on to little of it.
    public static boolean takes(Column column) {
        return column.length() <= MOST_ROWS
                && column.chunks().size() == 1
                && column.chunks().getFirst().children().isEmpty()
                && !(column.chunks().getFirst().codebook() instanceof Codebook codebook && codebook.size() > MOST_ROWS);
    }

    /// The result on columns of one length that pass [#takes], or null where a value fails. The error is then for the
    /// ordinary query to word.
    public @Nullable Column run(List<Column> columns) {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            if (newWorker == null) {
                Context context = new Context(memory, 1, Simd.best(), Thread.currentThread());
                Table rows = new Table(input, columns, columns.getFirst().length());
                return NestedColumns.compacted(new Executor(context, false, rows).table(root, List.of()), memory)
                        .columns()
                        .getFirst();
            }
            SmallStage worker = idle.getAndSet(null) instanceof SmallStage kept ? kept : newWorker.get();
            Column result = worker.run(columns, memory);
            if (worker.isReusable()) {
                idle.set(worker);
            }
            return result;
        } catch (ComputeException | RowFailure _) {
            return null;
        }
    }
}
