package io.broadhead.benchmarks.queries;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;

/// A filter and a group-by on real data.
public final class Flights {
    public static final Query QUERY = new Query(
            "flights",
            Query.Check.ROWS,
            "SELECT origin, sum(delay), avg(delay), count(*) FROM flights WHERE delay > 15 AND distance >= 500 GROUP BY origin",
            tables -> tables.get("flights")
                    .filter(col("delay").gt(15).and(col("distance").ge(500)))
                    .groupBy("origin")
                    .agg(col("delay").sum().alias("total"), col("delay").mean().alias("mean"), len()));

    private Flights() {}
}
