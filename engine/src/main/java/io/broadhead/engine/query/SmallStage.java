package io.broadhead.engine.query;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.aggregate.WholeAggregate;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One thread's way to run a stage of one result on small tables, again and again. It reads each column's one chunk
/// directly, with no scan, pipeline or job.
final class SmallStage implements Batch.Loader {
    private static final long MOST_KEPT_BYTES = 1 << 20;

    /// What is made of the rows that pass the conditions.
    private interface Result {
        void start(int rows, MemoryBudget memory);

        void add(Batch batch);

        Column finish(MemoryBudget memory);
    }

    private final MemoryBudget scratch = MemoryBudget.byDefault();
    private final int[] origins;
    private final Vec[] vectors;
    private final Batch batch;
    private final UnaryOperator<Batch> filter;
    private final Result result;
    private List<Column> columns = List.of();
    private int start;
    private boolean reusable;

    private SmallStage(Stage stage, Schema table, Filter conditions, Function<MemoryBudget, Result> newResult) {
        this.origins = stage.input().names().stream().mapToInt(table::indexOf).toArray();
        this.vectors = stage.input().dtypes().stream()
                .map(type -> new Vec(type, Batch.MAX_ROWS))
                .toArray(Vec[]::new);
        this.batch = new Batch(vectors.length, this, row -> (long) start + row);
        this.filter = stage.conditions().isEmpty() ? UnaryOperator.identity() : conditions.newWorker(scratch);
        this.result = newResult.apply(scratch);
    }

    /// Nothing for a stage that needs more.
    static Optional<Supplier<SmallStage>> of(Stage stage, Schema table) {
        if (!table.names().containsAll(stage.input().names())) {
            return Optional.empty();
        }
        Simd simd = Simd.best();
        Filter conditions = new Filter(stage.input(), stage.conditions(), List.of(), simd);
        Optional<Function<MemoryBudget, Result>> results = switch (stage) {
            case Stage.Projection projection -> projecting(projection);
            case Stage.Grouping grouping ->
                WholeAggregate.of(grouping.input(), grouping.plan(), simd)
                        .map(aggregate -> memory -> folding(aggregate.apply(memory)));
        };
        return results.map(newResult -> () -> new SmallStage(stage, table, conditions, newResult));
    }

    private static Optional<Function<MemoryBudget, Result>> projecting(Stage.Projection stage) {
        Term term = stage.outputs().getFirst().term();
        if (term.type() instanceof DataType.Nested
                || (term instanceof Term.Column && stage.conditions().isEmpty())) {
            return Optional.empty();
        }
        Evaluator evaluator = new Evaluator(stage.input(), List.of(term));
        return Optional.of(scratch -> new Result() {
            private final Evaluator.Results values = evaluator.newResults(scratch);
            private @Nullable ColumnBuilder column;

            @Override
            public void start(int rows, MemoryBudget memory) {
                column = new ColumnBuilder(
                        term.type(), memory, stage.conditions().isEmpty() ? rows : 0);
            }

            @Override
            public void add(Batch batch) {
                values.compute(batch);
                requireNonNull(column).append(values.get(0), batch.size());
            }

            @Override
            public Column finish(MemoryBudget memory) {
                Column finished = requireNonNull(column).finish();
                column = null;
                return finished;
            }
        });
    }

    private static Result folding(WholeAggregate aggregate) {
        return new Result() {
            @Override
            public void start(int rows, MemoryBudget memory) {
                aggregate.clear();
            }

            @Override
            public void add(Batch batch) {
                aggregate.add(batch);
            }

            @Override
            public Column finish(MemoryBudget memory) {
                return aggregate.result(memory);
            }
        };
    }

    Column run(List<Column> table, MemoryBudget memory) {
        columns = table;
        reusable = false;
        try {
            int rows = (int) table.getFirst().length();
            result.start(rows, memory);
            for (start = 0; start < rows; start += Batch.MAX_ROWS) {
                batch.reset(Math.min(Batch.MAX_ROWS, rows - start));
                if (filter.apply(batch).size() > 0) {
                    result.add(batch);
                }
            }
            Column finished = result.finish(memory);
            long bytes = scratch.reserved();
            for (Vec vec : vectors) {
                bytes += vec.heapBytes();
            }
            reusable = bytes <= MOST_KEPT_BYTES && !scratch.hasLoans();
            return finished;
        } finally {
            columns = List.of();
            if (!reusable) {
                scratch.close();
            }
        }
    }

    /// Whether its last run left it small, and with nothing that would have to be closed.
    boolean isReusable() {
        return reusable;
    }

    @Override
    public Vec load(int column, int @Nullable [] rows, int count) {
        return columns.get(origins[column]).chunks().getFirst().load(start, rows, count, vectors[column]);
    }
}
