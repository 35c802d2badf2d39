package io.broadhead.benchmarks.queries;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.corr;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.Join;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import java.util.List;
import java.util.stream.Stream;

/// The h2o db-benchmark's questions.
public final class H2o {
    public static final List<Query> GROUP_BYS = List.of(
            grouped("g1", Query.Check.ROWS, "id1", "sum(v1)", col("v1").sum()),
            grouped("g2", Query.Check.DIGEST, "id1, id2", "sum(v1)", col("v1").sum()),
            grouped(
                    "g3",
                    Query.Check.DIGEST,
                    "id3",
                    "sum(v1), avg(v3)",
                    col("v1").sum(),
                    col("v3").mean()),
            grouped(
                    "g4",
                    Query.Check.ROWS,
                    "id4",
                    "avg(v1), avg(v2), avg(v3)",
                    col("v1").mean(),
                    col("v2").mean(),
                    col("v3").mean()),
            grouped(
                    "g5",
                    Query.Check.DIGEST,
                    "id6",
                    "sum(v1), sum(v2), sum(v3)",
                    col("v1").sum(),
                    col("v2").sum(),
                    col("v3").sum()),
            grouped(
                    "g6",
                    Query.Check.DIGEST,
                    "id4, id5",
                    "median(v3), stddev(v3)",
                    col("v3").median().alias("median_v3"),
                    col("v3").std().alias("sd_v3")),
            grouped(
                    "g7",
                    Query.Check.DIGEST,
                    "id3",
                    "max(v1) - min(v2)",
                    col("v1").max().sub(col("v2").min()).alias("range_v1_v2")),
            new Query(
                    "g8",
                    Query.Check.DIGEST,
                    "SELECT id6, unnest(max(v3, 2)) FROM x GROUP BY id6",
                    tables -> tables.get("x")
                            .groupBy("id6")
                            .agg(col("v3").topK(2))
                            .explode("v3")),
            grouped(
                    "g9",
                    Query.Check.DIGEST,
                    "id2, id4",
                    "pow(corr(v1, v2), 2)",
                    corr(col("v1"), col("v2")).pow(2).alias("r2")),
            grouped(
                    "g10",
                    Query.Check.DIGEST,
                    "id1, id2, id3, id4, id5, id6",
                    "sum(v3), count(*)",
                    col("v3").sum(),
                    len()));

    public static final List<Query> JOINS = List.of(
            joined("j1", "JOIN", Join.inner(), "small", "id1"),
            joined("j2", "JOIN", Join.inner(), "medium", "id2"),
            joined("j3", "LEFT JOIN", Join.left(), "medium", "id2"),
            joined("j4", "JOIN", Join.inner(), "medium", "id5"),
            joined("j5", "JOIN", Join.inner(), "big", "id3"));

    private H2o() {}

    private static Query grouped(String name, Query.Check check, String keys, String sql, Expr... aggregates) {
        List<Expr> by = Stream.of(keys.split(", ", -1)).map(Exprs::col).toList();
        return new Query(
                name,
                check,
                "SELECT %s, %s FROM x GROUP BY %s".formatted(keys, sql, keys),
                tables -> tables.get("x").groupBy(by).agg(aggregates));
    }

    private static Query joined(String name, String sql, Join join, String right, String key) {
        return new Query(
                name,
                Query.Check.DIGEST,
                "SELECT * FROM x %s %s USING (%s)".formatted(sql, right, key),
                tables -> tables.get("x").join(tables.get(right), join.on(key)));
    }
}
