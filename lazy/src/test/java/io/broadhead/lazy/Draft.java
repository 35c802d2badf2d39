package io.broadhead.lazy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortKey;
import io.broadhead.lazy.optimizer.Optimizer;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.TypeChecker;
import io.broadhead.lazy.scan.ScanSource;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.StepPrinter;
import java.util.List;
import java.util.OptionalInt;

/// Builds plans over a source that has a schema and no rows.
public record Draft(Plan plan) {
    private static final Schema SCHEMA = Schema.of(
            List.of("k", "x", "f", "s", "p"),
            List.of(DataType.INT32, DataType.INT64, DataType.FLOAT64, DataType.STRING, DataType.BOOLEAN));

    public static final Draft TABLE = over(new Source("table", SCHEMA, false));

    /// A source that skips rows by a filter's conditions.
    public static final Draft FILE = over(new Source("file", SCHEMA, true));

    private record Source(String describe, Schema schema, boolean acceptsHints) implements ScanSource {}

    private static Draft over(Source source) {
        return new Draft(new Plan.Scan("t", Step.Scan.of(source), null));
    }

    public Draft filter(Expr predicate) {
        return new Draft(new Plan.Filter(plan, predicate));
    }

    public Draft select(Expr... exprs) {
        return new Draft(Plan.select(plan, List.of(exprs)));
    }

    public Draft withColumns(Expr... exprs) {
        return new Draft(new Plan.WithColumns(plan, Plan.Named.of(List.of(exprs))));
    }

    public Draft groupBy(Expr key, Expr... aggs) {
        return groupBy(key, OptionalInt.empty(), aggs);
    }

    public Draft groupBy(Expr key, OptionalInt dense, Expr... aggs) {
        return new Draft(new Plan.GroupBy(plan, List.of(Plan.Named.of(key)), Plan.Named.of(List.of(aggs)), dense));
    }

    public Draft sort(SortKey... keys) {
        return new Draft(new Plan.Sort(plan, List.of(keys)));
    }

    public Draft slice(long offset, long count) {
        return new Draft(new Plan.Limit(plan, offset, count));
    }

    public Draft unordered() {
        return new Draft(new Plan.Unordered(plan));
    }

    public Step checked() {
        return TypeChecker.check(plan);
    }

    public String optimized() {
        return StepPrinter.tree(Optimizer.optimize(checked()));
    }
}
