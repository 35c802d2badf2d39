package io.broadhead.lazy.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.typed.Binder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Frame;
import io.broadhead.lazy.step.WindowOp;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// Binds the aggregates of a rolling group-by as rolling functions, whose time does not grow with the
/// windows.
public record SlidingScope(PartitionScope partitions, Frame.Period frame, Term times) implements Binder.Scope {
    private static final Set<Aggregation> SLIDING = EnumSet.of(
            Aggregation.LEN,
            Aggregation.COUNT,
            Aggregation.SUM,
            Aggregation.MEAN,
            Aggregation.MIN,
            Aggregation.MAX,
            Aggregation.FIRST,
            Aggregation.LAST,
            Aggregation.VARIANCE,
            Aggregation.STDDEV,
            Aggregation.MEDIAN,
            Aggregation.QUANTILE);

    /// Whether an expression reads columns only through such aggregates, whose arguments are row-wise and
    /// cannot fail.
    public static boolean takes(Expr expr) {
        if (!(expr instanceof Compound compound)) {
            return View.of(expr) == null;
        }
        if (compound.head() instanceof Compound.Aggregate head) {
            return SLIDING.contains(head.function())
                    && compound.arguments().stream().allMatch(View::isRowWise);
        }
        return !(compound.head() instanceof Compound.Window)
                && compound.arguments().stream().allMatch(SlidingScope::takes);
    }

    @Override
    public Term column(String name) {
        throw new IllegalStateException("the column " + name + " is not reduced");
    }

    @Override
    public Term data(ColumnLiteral column) {
        return column(column.name());
    }

    @Override
    public Term aggregate(Compound.Aggregate head, List<Expr> arguments) {
        Reduction reduction = partitions.reduction(head, arguments);
        Compound.Aggregate statistic =
                head.function() == Aggregation.LEN ? new Compound.Aggregate(Aggregation.COUNT) : head;
        boolean needsValue = statistic.function() != Aggregation.COUNT
                && !statistic.function().observesOrder();
        return partitions
                .functions(View.All.ROWS, "the rolling " + reduction.describe())
                .rollingBy(new WindowOp.Rolling(statistic, frame, needsValue ? 1 : 0), reduction.argument(), times);
    }
}
