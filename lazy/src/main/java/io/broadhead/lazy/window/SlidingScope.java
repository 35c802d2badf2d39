package io.broadhead.lazy.window;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ColumnLiteral;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.WindowOp;
import io.broadhead.lazy.step.Windows;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// Binds the aggregates of a group-by over time as rolling functions, whose time does not grow with the
/// windows.
public record SlidingScope(PartitionScope partitions, Term times, Windows frame, Planner planner) implements PlanScope {
    /// Plans one rolling function, and gives its column.
    public interface Planner {
        Term plan(WindowCalls functions, WindowOp.Rolling op, Term values);
    }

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

    /// Whether an expression reads columns only through such aggregates, whose arguments are row-wise.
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
        return partitions.aggregate(head, arguments, this, reduction -> sliding(head, reduction));
    }

    private Term sliding(Compound.Aggregate head, Reduction reduction) {
        if (!SLIDING.contains(head.function())) {
            throw new InvalidQueryException("quantiles of dates and times do not slide; use quantileValue");
        }
        Compound.Aggregate statistic =
                head.function() == Aggregation.LEN ? new Compound.Aggregate(Aggregation.COUNT) : head;
        boolean needsValue = statistic.function() != Aggregation.COUNT
                && !statistic.function().observesOrder();
        Term values = reduction.argument();
        // A row with no time is in no window, and so must not raise.
        Term timed = values.canFail() ? Selection.onlyWhere(Catalog.call("is_valid", times), values) : values;
        return planner.plan(
                partitions.functions(View.All.ROWS, reduction.describe()),
                new WindowOp.Rolling(statistic, frame, needsValue ? 1 : 0),
                timed);
    }
}
