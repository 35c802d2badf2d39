package io.broadhead.engine.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.sort.Gather;
import io.broadhead.engine.source.RowNumbers;
import io.broadhead.expr.ComputeException;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/// Runs one window function.
final class CallRunner {
    private final Table table;
    private final Window.Call call;
    private final Context context;
    private final Map<String, Column> columns = new HashMap<>();

    private CallRunner(Table table, Window.Call call, Sequence sequence, Context context) {
        this.table = table;
        this.call = call;
        this.context = context;
        call.operands()
                .forEach(name -> columns.computeIfAbsent(name, _ -> sequence.readable(table.column(name), context)));
    }

    /// The results of one or more tasks.
    static Column run(Table table, Window.Call call, List<Task> tasks, Context context) {
        int size = tasks.getFirst().writes().sequence().size();
        try (MemoryBudget scratch = context.memory().child()) {
            CallRunner runner =
                    new CallRunner(table, call, tasks.getFirst().reads().sequence(), context.with(scratch));
            if (!Kernels.picks(call.op())) {
                Results results = new Results(call.type(), size, context.memory());
                runner.run(tasks, size, (task, cells) -> results.put(task.writes(), cells));
                return results.finish();
            }
            scratch.reserve((long) Integer.BYTES * size);
            int[] picks = new int[size];
            runner.run(tasks, size, (task, cells) -> putPicks(task.reads(), task.writes(), cells, picks));
            return Gather.column(new Column(call.type(), runner.operand(0).chunks()), picks, context);
        }
    }

    private static void putPicks(Piece reads, Piece writes, Cells cells, int[] picks) {
        for (int i = 0; i < cells.size; i++) {
            picks[writes.row(cells.first + i)] = cells.nulls[i] ? Gather.NULL : reads.row((int) cells.words[i]);
        }
    }

    private Column operand(int index) {
        return requireNonNull(columns.get(call.operands().get(index)));
    }

    private void run(List<Task> tasks, int size, BiConsumer<Task, Cells> store) {
        List<List<Task>> bundles = Task.bundled(tasks);
        new Job(context, bundles.size()).run(() -> {
            Cells cells = new Cells(Math.min(size, Batch.MAX_ROWS));
            return index -> bundles.get(index).forEach(task -> run(task, cells, store));
        });
    }

    private void run(Task task, Cells cells, BiConsumer<Task, Cells> store) {
        try (MemoryBudget memory = context.memory().child()) {
            Kernel kernel = Kernels.of(
                    call, task, index -> new Operand(operand(index), task.reads(), memory), context.with(memory));
            cells.sweep(task.writes(), context, kernel.andThen(_ -> store.accept(task, cells)));
        } catch (Kernel.Overflow e) {
            throw new ComputeException(
                    call.label() + " overflows " + call.type() + " at " + place(task, e.index()) + ": "
                            + e.getMessage(),
                    e);
        }
    }

    private String place(Task task, int index) {
        int row = task.writes().row(index);
        if (task.spans() != null) {
            return "window " + row;
        }
        return table.schema().contains(Step.SOURCE_ROW)
                        && table.column(Step.SOURCE_ROW).get(row) instanceof Long number
                ? RowNumbers.describe(number)
                : "row " + row + " of its input";
    }
}
