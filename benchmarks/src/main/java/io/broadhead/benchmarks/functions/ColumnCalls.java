package io.broadhead.benchmarks.functions;

import io.broadhead.expr.Decay;
import io.broadhead.expr.RankMethod;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Reductions, and functions that look at other rows.
final class ColumnCalls {
    private static final String SO_FAR = "OVER (ROWS UNBOUNDED PRECEDING)";

    static final List<Call> ALL = List.of(
            new Call("sum", c -> c.all("y").sum(), "sum(y)", "y.sum()", "pc.sum(y)"),
            new Call("max", c -> c.all("i").max(), "max(i)", "i.max()", "pc.max(i)"),
            new Call("mean", c -> c.all("i").mean(), "avg(i)", "i.mean()", "pc.mean(i)"),
            new Call("std", c -> c.all("x").std(), "stddev_samp(x)", "x.std()", "pc.stddev(x, ddof=1)"),
            new Call("median", c -> c.all("y").median(), "median(y)", "y.median()", "pc.quantile(y)"),
            new Call(
                    "arg_max",
                    c -> c.all("y").argMax(),
                    "SELECT arg_max(rowid, (y, -rowid)) FILTER (y IS NOT NULL) FROM $table",
                    "y.argMax()",
                    null),
            new Call(
                    "count_distinct",
                    c -> c.all("j").countDistinct(),
                    "count(DISTINCT j)",
                    "j.dropNulls().nUnique()",
                    "pc.count_distinct(j)"),
            new Call(
                    "cum_sum",
                    c -> c.get("i").cumSum(),
                    "if(i IS NULL, NULL, sum(i) " + SO_FAR + ")",
                    "i.cumSum()",
                    "pc.cumulative_sum_checked(i, skip_nulls=True)"),
            new Call(
                    "cum_max",
                    c -> c.get("y").cumMax(),
                    "if(y IS NULL, NULL, max(y) " + SO_FAR + ")",
                    "y.cumMax()",
                    "pc.cumulative_max(y, skip_nulls=True)"),
            new Call(
                    "diff",
                    c -> c.get("i").diff(),
                    "i - lag(i) OVER ()",
                    "i.diff(1, 'ignore')",
                    "pc.pairwise_diff_checked(i)"),
            new Call(
                    "forward_fill",
                    c -> c.get("x").forwardFill(),
                    "last_value(x IGNORE NULLS) " + SO_FAR,
                    "x.forwardFill()",
                    "pc.fill_null_forward(x)"),
            new Call(
                    "ewm_mean",
                    c -> c.get("y").ewmMean(Decay.alpha(0.99)),
                    "y * 0 + (" + weighted("%s") + ") / (" + weighted("%s * 0 + 1") + ")",
                    "y.ewmMean({ alpha: 0.99, ignoreNulls: false })",
                    null),
            new Call(
                    "rank",
                    c -> c.get("x").rank(RankMethod.MIN),
                    "SELECT if(x IS NULL, NULL, rank() OVER (ORDER BY x)) FROM $table ORDER BY rowid",
                    "x.rank('min')",
                    "pc.if_else(x.is_valid(), pc.rank(x, tiebreaker='min'), None)"),
            new Call(
                    "filter",
                    c -> c.get("x").filter(c.named("p"), false),
                    "SELECT x FROM $table WHERE p",
                    "x.filter(p)",
                    "pc.filter(x, p)"),
            new Call(
                    "take",
                    c -> c.get("x").take(c.get("j").sub(1)),
                    "SELECT (SELECT list(x ORDER BY rowid) FROM $table WHERE rowid < 100000)[j] FROM $table",
                    "x.gather(j.sub(1).cast(pl.Int64))",
                    "pc.take(x, pc.subtract(j, 1))"),
            new Call(
                    "sort",
                    c -> c.get("x").sort(),
                    "SELECT x FROM $table ORDER BY x",
                    "x.sort({ nullsLast: true })",
                    "x.sort()"),
            new Call(
                    "unique",
                    c -> c.get("j").unique(),
                    "SELECT j FROM $table GROUP BY j ORDER BY min(rowid)",
                    "j.unique(true)",
                    "pc.unique(j)"));

    private ColumnCalls() {}

    /// SQL has no recurrence, so this adds up the few earlier rows whose weights show in a float.
    private static String weighted(String value) {
        return IntStream.range(0, 7)
                .mapToObj(n -> "1e-" + 2 * n + " * coalesce(" + value.formatted("lag(y, " + n + ") OVER ()") + ", 0)")
                .collect(Collectors.joining(" + "));
    }
}
