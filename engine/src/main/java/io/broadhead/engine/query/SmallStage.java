package io.broadhead.engine.query;

import io.broadhead.engine.aggregate.ColumnAggregate;
import io.broadhead.engine.aggregate.WholeAggregate;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One thread's way to run a stage on small tables, again and again. It reads the columns' chunks directly, with no
/// scan, pipeline or job.
final class SmallStage implements SmallQuery.Link, Batch.Loader {
    private static final long MOST_KEPT_BYTES = 1 << 20;

    /// What is made of the rows that pass the conditions.
    private interface Result {
        /// Says whether it needs the batches.
        boolean start(Table input, MemoryBudget memory);

        void add(Batch batch);

        Table finish(Context context);
    }

    private final MemoryBudget scratch = MemoryBudget.byDefault();
    private final Vec[] vectors;
    private final int[] chunks;
    private final Batch batch;
    private final UnaryOperator<Batch> filter;
    private final Result result;
    private List<Column> columns = List.of();
    private long start;
    private boolean reusable;

    private SmallStage(Stage stage, Filter conditions, Function<MemoryBudget, Result> newResult) {
        this.vectors = stage.input().dtypes().stream()
                .map(type -> new Vec(type, Batch.MAX_ROWS))
                .toArray(Vec[]::new);
        this.chunks = new int[vectors.length];
        this.batch = new Batch(vectors.length, this, row -> start + row);
        this.filter = stage.conditions().isEmpty() ? UnaryOperator.identity() : conditions.newWorker(scratch);
        this.result = newResult.apply(scratch);
    }

    /// Nothing for a stage that needs more. Its result has the columns of `output`.
    static Optional<Supplier<SmallQuery.Link>> of(Stage stage, Schema output) {
        if (isNested(stage.input())) {
            return Optional.empty();
        }
        Simd simd = Simd.best();
        Filter conditions = new Filter(stage.input(), stage.conditions(), List.of(), simd);
        Optional<Function<MemoryBudget, Result>> results = switch (stage) {
            case Stage.Projection projection ->
                projecting(
                        stage, projection.outputs().stream().map(Output::term).toList(), output, (rows, _) -> rows);
            case Stage.Grouping grouping ->
                WholeAggregate.of(grouping.input(), grouping.plan(), simd)
                        .<Function<MemoryBudget, Result>>map(
                                aggregate -> memory -> folding(aggregate.apply(memory), output))
                        .or(() -> ColumnAggregate.of(grouping.plan())
                                .flatMap(aggregate ->
                                        projecting(stage, aggregate.terms(), aggregate.schema(), aggregate.finish())));
        };
        return results.map(newResult -> () -> new SmallStage(stage, conditions, newResult));
    }

    private static boolean isNested(Schema schema) {
        return schema.dtypes().stream().anyMatch(type -> type.decoded() instanceof DataType.Nested);
    }

    private static Optional<Function<MemoryBudget, Result>> projecting(
            Stage stage, List<Term> terms, Schema schema, BiFunction<Table, Context, Table> finish) {
        if (isNested(schema)) {
            return Optional.empty();
        }
        Evaluator evaluator = new Evaluator(stage.input(), terms);
        boolean keepsRows = stage.conditions().isEmpty();
        int[] shared = new int[terms.size()];
        Arrays.setAll(
                shared,
                i -> keepsRows
                                && terms.get(i) instanceof Term.Column column
                                && column.type().equals(schema.dtypes().get(i))
                        ? stage.input().indexOf(column.name())
                        : -1);
        boolean needsBatches = !keepsRows || Arrays.stream(shared).anyMatch(origin -> origin < 0);
        return Optional.of(scratch -> new Result() {
            private final Evaluator.Results values = evaluator.newResults(scratch);
            private final @Nullable ColumnBuilder[] builders = new ColumnBuilder[shared.length];
            private final List<Column> made = new ArrayList<>();
            private List<Column> given = List.of();
            private long rows;

            @Override
            public boolean start(Table input, MemoryBudget memory) {
                given = input.columns();
                rows = needsBatches ? 0 : input.rows();
                for (int i = 0; i < shared.length; i++) {
                    builders[i] = shared[i] < 0
                            ? new ColumnBuilder(schema.dtypes().get(i), memory, keepsRows ? input.rows() : 0)
                            : null;
                }
                return needsBatches;
            }

            @Override
            public void add(Batch batch) {
                values.compute(batch);
                rows += batch.size();
                for (int i = 0; i < builders.length; i++) {
                    if (builders[i] instanceof ColumnBuilder column) {
                        column.append(values.get(i), batch.size());
                    }
                }
            }

            @Override
            public Table finish(Context context) {
                for (int i = 0; i < builders.length; i++) {
                    made.add(builders[i] instanceof ColumnBuilder column ? column.finish() : given.get(shared[i]));
                }
                Table table = new Table(schema, made, rows);
                made.clear();
                Arrays.fill(builders, null);
                given = List.of();
                return finish.apply(table, context);
            }
        });
    }

    private static Result folding(WholeAggregate aggregate, Schema schema) {
        return new Result() {
            @Override
            public boolean start(Table input, MemoryBudget memory) {
                aggregate.clear();
                return true;
            }

            @Override
            public void add(Batch batch) {
                aggregate.add(batch);
            }

            @Override
            public Table finish(Context context) {
                return new Table(schema, List.of(aggregate.result(context.memory())), 1);
            }
        };
    }

    @Override
    public Table run(Table input, Context context) {
        columns = input.columns();
        reusable = false;
        try {
            start = result.start(input, context.memory()) ? 0 : input.rows();
            while (start < input.rows()) {
                context.checkCancelled();
                long end = seek(Math.min(input.rows(), start + Batch.MAX_ROWS));
                batch.reset((int) (end - start));
                if (filter.apply(batch).size() > 0) {
                    result.add(batch);
                }
                start = end;
            }
            Table finished = result.finish(context);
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

    /// Moves to the chunks that hold the next row, and gives where the first of them ends, or `limit` if sooner.
    private long seek(long limit) {
        long end = limit;
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = columns.get(i).chunkOf(start);
            end = Math.min(end, columns.get(i).start(chunks[i] + 1));
        }
        return end;
    }

    @Override
    public boolean isReusable() {
        return reusable;
    }

    @Override
    public Vec load(int index, int @Nullable [] rows, int count) {
        Column column = columns.get(index);
        return column.chunks()
                .get(chunks[index])
                .load((int) (start - column.start(chunks[index])), rows, count, vectors[index]);
    }
}
