package io.broadhead.engine.window;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import java.util.List;

/// Builds a column on all threads.
final class Tabulation {
    private Tabulation() {}

    /// `filler` must be safe to call from several threads.
    static Column of(DataType type, int rows, Column.Filler filler, Context context) {
        List<Stripe> stripes = Stripe.cut(rows, context.threads());
        List<Column> parts = context.map(stripes.size(), index -> {
            Stripe stripe = stripes.get(index);
            ColumnBuilder part = new ColumnBuilder(type, context.memory(), stripe.to() - stripe.from());
            Vec batch = new Vec(type, Math.min(rows, Batch.MAX_ROWS));
            for (int start = stripe.from(); start < stripe.to(); start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, stripe.to() - start);
                filler.fill(batch, start, count);
                part.append(batch, count);
            }
            return part.finish();
        });
        return new Column(
                type, parts.stream().flatMap(part -> part.chunks().stream()).toList());
    }

    static Column of(int[] values, Context context) {
        return of(
                DataType.INT32,
                values.length,
                (out, start, count) -> System.arraycopy(values, (int) start, out.ints(), 0, count),
                context);
    }
}
