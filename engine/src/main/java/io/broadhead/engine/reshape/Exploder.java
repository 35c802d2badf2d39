package io.broadhead.engine.reshape;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.nested.ElementPicker;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.RowNumbers;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Explode;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One thread's part of an [Explode]. It cuts what a batch of lists gives into batches, however long the
/// lists are.
public final class Exploder implements Sink.Worker, Batch.Loader {
    private final Explode step;
    private final Predicate<Batch> next;
    private final Context context;
    private final int[] exploded;
    private final Vec[] vectors;
    private final @Nullable ElementPicker[] pickers;
    private final Batch output;

    /// For each row of the output, its row in the input and its index in that row's lists.
    private final int[] parents = new int[Batch.MAX_ROWS];

    private final long[] indices = new long[Batch.MAX_ROWS];
    private @Nullable Batch input;

    private Exploder(Explode step, Predicate<Batch> next, Context context) {
        Schema schema = step.schema();
        this.step = step;
        this.next = next;
        this.context = context;
        this.exploded = step.columns().stream().mapToInt(schema::indexOf).toArray();
        this.vectors = schema.dtypes().stream().map(type -> new Vec(type, 1)).toArray(Vec[]::new);
        this.pickers = new ElementPicker[schema.size()];
        for (int column : exploded) {
            pickers[column] = new ElementPicker(schema.dtypes().get(column));
        }
        this.output =
                new Batch(schema.size(), this, row -> requireNonNull(input).sourceRow(parents[row]));
    }

    public static Table of(Table input, Explode step, Context context) {
        Meter meter = new Meter();
        return Pipeline.over(input, context)
                .through(next -> new Exploder(step, next, context), meter)
                .collect(step.schema(), Long.MAX_VALUE, meter);
    }

    @Override
    public boolean accept(Batch batch) {
        input = batch;
        long[] spans = batch.column(exploded[0]).longs();
        checkLengths(batch, spans);
        int filled = 0;
        for (int row = 0; row < batch.size(); row++) {
            for (int index = 0, end = Math.max(1, Vec.length(spans[row])); index < end; index++) {
                parents[filled] = row;
                indices[filled++] = index;
                if (filled == Batch.MAX_ROWS) {
                    if (!emit(filled)) {
                        return false;
                    }
                    filled = 0;
                }
            }
        }
        return emit(filled);
    }

    private void checkLengths(Batch batch, long[] spans) {
        for (int i = 1; i < exploded.length; i++) {
            long[] others = batch.column(exploded[i]).longs();
            for (int row = 0; row < batch.size(); row++) {
                if (Vec.length(others[row]) != Vec.length(spans[row])) {
                    throw new ComputeException("explode needs lists of one length, but at "
                            + RowNumbers.describe(batch.sourceRow(row)) + " of its input "
                            + Quoting.quote(step.columns().getFirst()) + " has " + Vec.length(spans[row])
                            + " elements and "
                            + Quoting.quote(step.columns().get(i)) + " has " + Vec.length(others[row]));
                }
            }
        }
    }

    private boolean emit(int count) {
        context.checkCancelled();
        output.reset(count);
        return next.test(output);
    }

    /// Only a sink follows, so no batch is ever narrowed.
    @Override
    public Vec load(int column, int @Nullable [] rows, int count) {
        Vec source = requireNonNull(input).column(column);
        Vec out = vectors[column];
        out.ensureCapacity(count);
        return pickers[column] instanceof ElementPicker picker
                ? picker.pick(source, parents, indices, count, out)
                : out.gather(source, parents, count);
    }
}
