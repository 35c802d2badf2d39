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
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A query of one result column that was planned once, which spares later runs more than a small table takes to work
/// on. Any threads may run it.
///
/// On small tables, most also keep a [SmallQuery] from one run to the next.
public final class Prepared {
    /// A query on more rows is worth sharing among threads.
    private static final int MOST_ROWS = 16_000;

    private final Schema input;
    private final Node root;
    private final Simd simd = Simd.best();
    private final @Nullable Supplier<SmallQuery> newWorker;
    private final AtomicReference<@Nullable SmallQuery> idle = new AtomicReference<>();

    /// @param plan reads one table in memory, whose rows do not matter
    public Prepared(Schema input, Step plan) {
        this.input = input;
        this.root = Planner.plan(plan, Settings.defaults().withTarget(Target.CPU), false);
        this.newWorker = SmallQuery.of(root, input).orElse(null);
    }

    /// Whether a column is small and plain enough that a kept worker holds on to little of it.
    private static boolean isSmall(Column column) {
        return column.length() <= MOST_ROWS
                && column.chunks().size() == 1
                && column.chunks().getFirst().children().isEmpty()
                && !(column.chunks().getFirst().codebook() instanceof Codebook codebook && codebook.size() > MOST_ROWS);
    }

    /// The result on columns of one length, or null where a value fails. The error is then for the
    /// ordinary query to word.
    public @Nullable Column run(List<Column> columns) {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            boolean small = true;
            for (Column column : columns) {
                small &= isSmall(column);
            }
            Context context =
                    new Context(memory, small ? 1 : Settings.defaults().threads(), simd, Thread.currentThread());
            Column result = run(new Table(input, columns, columns.getFirst().length()), small, context)
                    .columns()
                    .getFirst();
            return result.type().decoded() instanceof DataType.Nested
                    ? NestedColumns.compacted(result, memory)
                    : result;
        } catch (ComputeException | RowFailure _) {
            return null;
        } catch (OutOfMemoryError exhausted) {
            throw Engine.beyondTheHeap(exhausted);
        }
    }

    private Table run(Table rows, boolean small, Context context) {
        if (!small || newWorker == null) {
            return new Executor(context, false, rows).table(root, List.of());
        }
        SmallQuery worker = idle.getAndSet(null) instanceof SmallQuery kept ? kept : newWorker.get();
        Table result = worker.run(rows, context);
        if (worker.isReusable()) {
            idle.set(worker);
        }
        return result;
    }
}
