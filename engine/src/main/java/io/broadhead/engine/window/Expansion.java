package io.broadhead.engine.window;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.SortOrder;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.Grid;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowRows;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/// Runs a [WindowRows] step: finds the windows, and either reduces each or lists its rows.
public final class Expansion {
    private final Table table;
    private final WindowRows step;
    private final Context context;
    private final Context scratch;

    private Expansion(Table table, WindowRows step, Context context, MemoryBudget scratch) {
        this.table = table;
        this.step = step;
        this.context = context;
        this.scratch = context.with(scratch);
    }

    public static Table run(Table table, WindowRows step, Context context) {
        if (table.rows() == 0) {
            return Table.concat(step.schema(), List.of());
        }
        try (MemoryBudget scratch = context.memory().child()) {
            return new Expansion(table, step, context, scratch).run();
        } catch (ArithmeticException e) {
            throw new ComputeException(
                    "a window along " + step.label() + " has a boundary that its type cannot hold", e);
        }
    }

    static void checkRows(long rows) {
        if (rows > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw new LimitException("windows may hold " + ColumnBuilder.MOST_CHUNK_ROWS
                    + " rows in all, counting a row once for each that it is in");
        }
    }

    private Table run() {
        Partitions partitions = step.partitionBy().isEmpty()
                ? null
                : Partitions.of(GroupIds.of(table, step.partitionBy(), scratch), scratch);
        Sequence sequence = Sequence.of(
                table,
                partitions,
                new Sequence.Order(List.of(new Step.Ordering(step.time(), SortOrder.ASCENDING)), false)
                        .in(table, scratch),
                scratch);
        Column times = sequence.readable(table.column(step.time()), scratch);
        Spans spans = switch (step.windows()) {
            case Grid grid ->
                Spans.concat(eachPiece(
                        sequence,
                        new Frame.Period(grid.period(), null, grid.closed()),
                        times,
                        (piece, column) ->
                                new GridWalk(grid, piece, column, new TimeProbe(sequence, times), scratch).walk()));
            case Frame.Period period -> oneForEachRow(period, sequence, times);
        };
        if (spans.count() == 0) {
            return Table.concat(step.schema(), List.of());
        }
        return step.calls() == null ? expand(sequence, spans) : reduce(sequence, spans);
    }

    private Table reduce(Sequence sequence, Spans spans) {
        scratch.memory().reserve((long) Integer.BYTES * spans.count());
        Table result =
                withParts(spans.anchors(), IntStream.range(0, spans.count()).toArray(), spans);
        List<Task> tasks = Task.forSpans(sequence, spans);
        for (Window.Call call : step.aggregates()) {
            result = result.plus(call.name(), CallRunner.run(table, call, tasks, context));
        }
        return result;
    }

    private <T> List<T> eachPiece(
            Sequence sequence, Frame.Period reach, Column times, BiFunction<Piece, Operand, T> work) {
        List<Piece> pieces = TimeCuts.of(sequence, reach, times);
        return scratch.map(pieces.size(), index -> {
            try (MemoryBudget memory = scratch.memory().child()) {
                return work.apply(pieces.get(index), new Operand(times, pieces.get(index), memory));
            }
        });
    }

    private Spans oneForEachRow(Frame.Period period, Sequence sequence, Column times) {
        int rows = sequence.size();
        scratch.memory().reserve(3L * Integer.BYTES * rows);
        Spans spans =
                new Spans(new int[rows], new int[rows], IntStream.range(0, rows).toArray(), new long[0], new long[0]);
        var _ = eachPiece(sequence, period, times, (piece, column) -> {
            Cells cells = new Cells(Math.min(rows, Batch.MAX_ROWS));
            cells.sweep(piece, context, new TimeFrames(period, column).andThen(_ -> {
                        for (int i = 0; i < cells.size; i++) {
                            spans.lows()[piece.row(cells.first + i)] = piece.base() + cells.lows[i];
                            spans.highs()[piece.row(cells.first + i)] = piece.base() + cells.highs[i];
                        }
                    }));
            return piece;
        });
        return spans;
    }

    /// An empty window gets its anchor, marked as no member.
    private Table expand(Sequence sequence, Spans spans) {
        long total = IntStream.range(0, spans.count())
                .mapToLong(id -> Math.max(1, spans.highs()[id] - spans.lows()[id]))
                .sum();
        checkRows(total);
        scratch.memory().reserve(2L * Integer.BYTES * total);
        int[] rows = new int[(int) total];
        int[] ids = new int[rows.length];
        for (int id = 0, at = 0; id < spans.count(); id++) {
            int position = spans.lows()[id];
            do {
                rows[at] = position < spans.highs()[id] ? sequence.row(position) : spans.anchors()[id];
                ids[at++] = id;
            } while (++position < spans.highs()[id]);
        }
        return withParts(rows, ids, spans);
    }

    /// Some rows, and what is told of the windows that they are in.
    private Table withParts(int[] rows, int[] ids, Spans spans) {
        Table result = Gather.rows(table, rows, context);
        for (Map.Entry<WindowRows.Part, String> part : step.parts().entrySet()) {
            result = result.plus(part.getValue(), part(part.getKey(), spans, ids));
        }
        return result;
    }

    private Column part(WindowRows.Part part, Spans spans, int[] ids) {
        return switch (part) {
            case ID -> Tabulation.of(ids, context);
            case MEMBER -> ofEachWindow(DataType.BOOLEAN, ids, id -> spans.lows()[id] < spans.highs()[id] ? 1 : 0);
            case ANCHOR ->
                Gather.column(Gather.column(table.column(step.time()), spans.anchors(), scratch), ids, context);
            case START -> ofEachWindow(step.type(part), ids, id -> spans.starts()[id]);
            case END -> ofEachWindow(step.type(part), ids, id -> spans.ends()[id]);
        };
    }

    private Column ofEachWindow(DataType type, int[] ids, IntToLongFunction word) {
        return Tabulation.of(
                type,
                ids.length,
                (out, start, count) -> {
                    for (int i = 0; i < count; i++) {
                        long value = word.applyAsLong(ids[(int) start + i]);
                        out.setWords(i, out.layout().inInts() ? Math.toIntExact(value) : value, 0);
                    }
                },
                context);
    }
}
