package io.broadhead.engine.window;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.ComputeException;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/// Runs one window function over a sequence.
final class CallRunner {
    private final Table table;
    private final Window.Call call;
    private final Context context;
    private final Map<String, Chunk> columns = new HashMap<>();

    private CallRunner(Table table, Window.Call call, Context context) {
        this.table = table;
        this.call = call;
        this.context = context;
    }

    /// The function's value for each row of a table that has rows.
    static Column run(Table table, Window.Call call, Sequence sequence, Context context) {
        int rows = sequence.size();
        try (MemoryBudget scratch = context.memory().child()) {
            CallRunner runner = new CallRunner(table, call, context.with(scratch));
            call.operands()
                    .forEach(name -> runner.columns.computeIfAbsent(
                            name, _ -> table.column(name).contiguous(scratch)));
            if (!Kernels.picks(call.op())) {
                Results results = new Results(call.type(), rows, context.memory());
                runner.run(sequence, results::put);
                return results.finish();
            }
            scratch.reserve((long) Integer.BYTES * rows);
            int[] picks = new int[rows];
            runner.run(sequence, (piece, cells) -> {
                for (int i = 0; i < cells.size; i++) {
                    picks[piece.row(cells.first + i)] = cells.nulls[i] ? Gather.NULL : piece.row((int) cells.words[i]);
                }
            });
            Chunk values = requireNonNull(runner.columns.get(call.operands().getFirst()));
            return Gather.column(new Column(call.type(), List.of(values)), picks, context);
        }
    }

    private void run(Sequence sequence, BiConsumer<Piece, Cells> store) {
        List<Piece> pieces = Piece.cut(sequence, Kernels.reach(call.op()));
        new Job(context, pieces.size()).run(() -> {
            Cells cells = new Cells(Math.min(sequence.size(), Batch.MAX_ROWS));
            return index -> run(pieces.get(index), cells, store);
        });
    }

    private void run(Piece piece, Cells cells, BiConsumer<Piece, Cells> store) {
        try (MemoryBudget memory = context.memory().child()) {
            Kernel kernel =
                    Kernels.of(call, piece, index -> operand(call.operands().get(index), piece, memory));
            cells.sweep(piece, context, kernel.andThen(_ -> store.accept(piece, cells)));
        } catch (Kernel.Overflow e) {
            throw new ComputeException(
                    call.label() + " overflows " + call.type() + " at " + place(piece.row(e.index())) + ": "
                            + e.getMessage(),
                    e);
        }
    }

    private Operand operand(String name, Piece piece, MemoryBudget memory) {
        return new Operand(requireNonNull(columns.get(name)), table.schema().dtype(name), piece, memory);
    }

    private String place(int row) {
        return table.schema().contains(Step.SOURCE_ROW)
                ? "row " + table.column(Step.SOURCE_ROW).get(row)
                : "row " + row + " of its input";
    }
}
