package io.broadhead.engine.partition;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/// Builds a column on all threads.
public final class Tabulation {
    private static final int NULLS_PER_CHUNK = 1 << 16;

    private Tabulation() {}

    /// `filler` must be safe to call from several threads.
    public static Column of(DataType type, int rows, Column.Filler filler, Context context) {
        return byStripes(type, rows, context, (stripe, part) -> {
            Vec batch = new Vec(type, Math.min(rows, Batch.MAX_ROWS));
            for (int start = stripe.from(); start < stripe.to(); start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, stripe.to() - start);
                filler.fill(batch, start, count);
                part.append(batch, count);
            }
        });
    }

    /// Each thread appends the rows of one stripe.
    public static Column byStripes(DataType type, int rows, Context context, BiConsumer<Stripe, ColumnBuilder> writer) {
        List<Stripe> stripes = Stripe.cut(rows, context.threads());
        return Column.concat(type, context.map(stripes.size(), index -> {
            ColumnBuilder part =
                    new ColumnBuilder(type, context.memory(), stripes.get(index).size());
            writer.accept(stripes.get(index), part);
            return part.finish();
        }));
    }

    public static Column of(int[] values, Context context) {
        return of(
                DataType.INT32,
                values.length,
                (out, start, count) -> System.arraycopy(values, (int) start, out.ints(), 0, count),
                context);
    }

    /// A column of nulls, in chunks that share their buffers.
    public static Column nulls(DataType type, int rows, Context context) {
        int length = Math.min(rows, NULLS_PER_CHUNK);
        Column block = of(
                type,
                length,
                (out, _, count) -> {
                    out.clear();
                    IntStream.range(0, count).forEach(out::setNull);
                },
                context.onOneThread());
        return rows == length
                ? block
                : new Column(
                                type,
                                Collections.nCopies(Math.ceilDiv(rows, length), block.chunks()).stream()
                                        .flatMap(List::stream)
                                        .toList())
                        .slice(0, rows);
    }
}
