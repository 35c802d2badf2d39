package io.broadhead.engine.window;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Aggregation;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.WindowOp;
import java.util.List;
import java.util.OptionalInt;

/// Shifts a whole column, by sharing its buffers.
final class Shifts {
    private Shifts() {}

    /// How many rows earlier a function takes each value, if that is all it does.
    static OptionalInt distance(WindowOp op) {
        return op instanceof WindowOp.Rolling rolling
                        && rolling.statistic().function() == Aggregation.FIRST
                        && rolling.frame() instanceof Frame.Rows(int before, int after)
                        && before == -after
                ? OptionalInt.of(before)
                : OptionalInt.empty();
    }

    static Column whole(Column values, int distance, Context context) {
        int vacated = (int) Math.min(Math.abs(distance), values.length());
        Column nulls = Tabulation.nulls(values.type(), vacated, context);
        List<Column> parts = distance > 0
                ? List.of(nulls, values.slice(0, values.length() - vacated))
                : List.of(values.slice(vacated, values.length()), nulls);
        return Column.concat(values.type(), parts);
    }
}
