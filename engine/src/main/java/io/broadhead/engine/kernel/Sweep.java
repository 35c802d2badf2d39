package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/// Computes terms of fixed width from a table's flat columns, each straight into one buffer.
///
/// Nulls and Boolean logic stay in bitmaps, so the kernel is mostly the one for columns without nulls. It computes the
/// null rows too, from the zeros that they hold, and they are cleared afterwards. It gives up at a row that may fail or
/// need more than 64 bits, and leaves the terms to a pipeline.
public final class Sweep {
    /// With no kernel to fit in the cache, fewer and longer steps are quicker.
    private static final int BITMAP_ROWS = 1 << 15;

    private static final int MOST_DEPTH = 32;

    private final Table input;
    private final Graph graph = Graph.narrow();
    private final BitSlices slices = new BitSlices();
    private final List<SweptColumn> results = new ArrayList<>();
    private final Program program;
    private final int stores;
    private final int step;
    private volatile boolean gaveUp;

    private Sweep(Table input, List<Term> terms, MemoryBudget memory) {
        this.input = input;
        Lowering lowering = Shortcuts.lowering(graph, input);
        Op exit = Op.FALSE;
        List<Effect> effects = new ArrayList<>();
        for (Term term : terms) {
            Value value = lowering.lower(term);
            exit = graph.or(exit, value.failed());
            results.add(new SweptColumn(term.type(), value, (int) input.rows(), graph, slices, effects, memory));
        }
        slices.marked().forEach(op -> effects.add(new Effect.Store(op, Cell.MARK, effects.size())));
        this.program = ProgramBuilder.build(
                input.schema().dtypes(),
                variant(input.schema().dtypes()),
                evenOnNulls(graph.or(graph.needsWide(), exit), 0, new HashMap<>()),
                effects);
        this.stores = effects.size();
        this.step = program.parts().isEmpty() ? BITMAP_ROWS : Batch.MAX_ROWS;
    }

    /// Whether a term of a table can be swept, and has enough rows to repay looking into it.
    public static boolean suits(Table input, Term term) {
        return Shortcuts.mayApply(input, term)
                && input.rows() <= ColumnBuilder.MOST_CHUNK_ROWS
                && hasFixedWidth(term.type())
                && term.columns().stream()
                        .map(input::column)
                        .allMatch(column ->
                                isFlat(column.type()) && column.codebooks().isEmpty());
    }

    private static boolean hasFixedWidth(DataType type) {
        return isFlat(type) && Layout.of(type) != Layout.VIEW;
    }

    private static boolean isFlat(DataType type) {
        return !Layout.of(type).isNested() && !(type instanceof DataType.Dictionary);
    }

    /// A column for each term, all of which must suit; or nothing if it gave up.
    public static Optional<List<Column>> run(Table table, List<Term> terms, Context context) {
        Table input = table.select(terms.stream()
                .flatMap(term -> term.columns().stream())
                .distinct()
                .toList());
        MemoryBudget kept = context.memory().child();
        Sweep sweep = new Sweep(input, terms, kept);
        int taskRows = Math.ceilDiv(TableSource.morselRows(), Long.SIZE) * Long.SIZE;
        Job job = new Job(context, (int) Math.ceilDiv(input.rows(), taskRows));
        try (MemoryBudget scratch = context.memory().child()) {
            job.run(() -> sweep.new Worker(taskRows, job, scratch));
        }
        if (sweep.gaveUp) {
            kept.close();
            return Optional.empty();
        }
        return Optional.of(sweep.results.stream().map(SweptColumn::finish).toList());
    }

    private static Variant variant(List<DataType> types) {
        BitSet inPlace = new BitSet();
        for (int i = 0; i < types.size(); i++) {
            inPlace.set(i, Layout.of(types.get(i)) == Layout.LONG || Layout.of(types.get(i)) == Layout.BIT);
        }
        return new Variant(
                new BitSet(), inPlace, types.stream().map(Magnitudes::ofType).toList(), 0, false);
    }

    /// A condition that holds wherever this one does, and does not look at validity merely to pass over null rows.
    /// That of strings stays, since the empty string that a null holds is no number or time.
    private Op evenOnNulls(Op condition, int depth, Map<Op, Op> known) {
        if (condition.kind() instanceof Op.Input(int column, int word) && word == Op.Input.VALIDITY) {
            return hasFixedWidth(input.schema().dtypes().get(column)) ? Op.TRUE : condition;
        }
        if ((condition.kind() != Op.Logic.AND && condition.kind() != Op.Logic.OR) || depth == MOST_DEPTH) {
            return condition;
        }
        if (!known.containsKey(condition)) {
            Op a = evenOnNulls(condition.operands().getFirst(), depth + 1, known);
            Op b = evenOnNulls(condition.operands().getLast(), depth + 1, known);
            known.put(condition, condition.kind() == Op.Logic.AND ? graph.and(a, b) : graph.or(a, b));
        }
        return requireNonNull(known.get(condition));
    }

    private final class Worker implements IntConsumer {
        private final int taskRows;
        private final Job job;
        private final List<ColumnWindow> windows;
        private final BitSlices.Worker bits;
        private final BoundProgram kernel;
        private final List<Vec> vectors;
        private final Object[] targets = new Object[stores];

        Worker(int taskRows, Job job, MemoryBudget memory) {
            this.taskRows = taskRows;
            this.job = job;
            this.windows = input.columns().stream()
                    .map(column -> new ColumnWindow(column, memory))
                    .toList();
            this.bits = slices.newWorker(windows, step, memory);
            this.kernel =
                    new BoundProgram(program, read -> windows.get(read.column()).array(read.part()), memory);
            this.vectors =
                    results.stream().map(result -> result.newVector(memory)).toList();
            for (int i = 0, marked = slices.marked().size(); i < marked; i++) {
                targets[stores - marked + i] = bits.marks(i);
            }
        }

        @Override
        public void accept(int task) {
            int end = (int) Math.min(input.rows(), (task + 1L) * taskRows);
            for (int start = task * taskRows; start < end; start += step) {
                if (!compute(start, Math.min(step, end - start))) {
                    gaveUp = true;
                    job.skipFrom(0);
                    return;
                }
            }
        }

        private boolean compute(int start, int count) {
            for (ColumnWindow window : windows) {
                window.moveTo(start, count);
            }
            for (int i = 0; i < results.size(); i++) {
                results.get(i).aim(targets, vectors.get(i), start);
            }
            if (kernel.run(0, count, targets) < count) {
                return false;
            }
            bits.compute(count);
            for (int i = 0; i < results.size(); i++) {
                results.get(i).write(vectors.get(i), bits, start, count);
            }
            return true;
        }
    }
}
