package io.broadhead.lazy.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.WindowOp;
import java.util.function.Function;

/// Plans the cumulative functions. Their options change the values that the plain function sees.
final class RunningLowering {
    private final WindowCalls calls;
    private final Aggregation statistic;
    private final boolean reverse;
    private final boolean wraps;

    RunningLowering(WindowCalls calls, Aggregation statistic, boolean reverse, boolean wraps) {
        this.calls = calls;
        this.statistic = statistic;
        this.reverse = reverse;
        this.wraps = wraps;
    }

    Term of(Term values) {
        return calls.rolling(op(), values, reverse);
    }

    private WindowOp.Rolling op() {
        boolean counts = statistic == Aggregation.COUNT;
        return new WindowOp.Rolling(
                new Compound.Aggregate(statistic), Frame.Rows.RUNNING, counts ? 0 : 1, !counts, wraps);
    }

    private Term count(Term values) {
        return new RunningLowering(calls, Aggregation.COUNT, reverse, false).of(values);
    }

    /// The values that come before any null.
    Term untilNull(Term values) {
        return Selection.onlyWhere(Catalog.call("eq", count(values), calls.rowNumber(calls.rows(), reverse)), values);
    }

    /// The values in the result's type, with a start folded into the first. `start` gives it in a type.
    Term started(Term given, Function<DataType, Term> start) {
        DataType type = WindowCalls.type(op(), given);
        Term values = type.equals(DataType.FLOAT64) ? WindowCalls.asFloat64(given) : Casts.explicit(given, type, true);
        Term before = start.apply(type);
        Term folded = switch (statistic) {
            case SUM -> Catalog.call(wraps ? "add" : "add_checked", before, values);
            case PRODUCT_CHECKED -> Catalog.call(wraps ? "mul" : "mul_checked", before, values);
            default -> {
                Term beats = Catalog.call(statistic == Aggregation.MIN ? "lt" : "gt", before, values);
                yield Catalog.call(
                        "if_else", Catalog.call("or", beats, Catalog.call("ne", values, values)), before, values);
            }
        };
        Term first = Catalog.call("eq", count(given), Selection.constant(1));
        return Catalog.call("coalesce", Selection.onlyWhere(first, folded), values);
    }
}
