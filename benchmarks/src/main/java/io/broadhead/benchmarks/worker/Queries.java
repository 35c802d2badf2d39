package io.broadhead.benchmarks.worker;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;

import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;
import java.time.LocalDate;
import java.util.List;

/// The queries in Broadhead's DSL.
public final class Queries {
    private Queries() {}

    public static LazyFrame of(Query query, LazyFrame table) {
        return switch (query) {
            case Q1 -> pricingSummary(table);
            case Q6 -> revenueChange(table);
            case FLIGHTS -> delays(table);
        };
    }

    private static LazyFrame pricingSummary(LazyFrame lineitem) {
        Expr discounted = col("l_extendedprice").mul(lit(1).sub(col("l_discount")));
        return lineitem.filter(col("l_shipdate").le(LocalDate.of(1998, 9, 2)))
                .groupBy("l_returnflag", "l_linestatus")
                .agg(
                        col("l_quantity").sum().alias("sum_qty"),
                        col("l_extendedprice").sum().alias("sum_base_price"),
                        discounted.sum().alias("sum_disc_price"),
                        discounted.mul(lit(1).add(col("l_tax"))).sum().alias("sum_charge"),
                        col("l_quantity").mean().alias("avg_qty"),
                        col("l_extendedprice").mean().alias("avg_price"),
                        col("l_discount").mean().alias("avg_disc"),
                        len())
                .sort("l_returnflag", "l_linestatus");
    }

    private static LazyFrame revenueChange(LazyFrame lineitem) {
        return lineitem.filter(col("l_shipdate")
                        .ge(LocalDate.of(1994, 1, 1))
                        .and(col("l_shipdate").lt(LocalDate.of(1995, 1, 1)))
                        .and(col("l_discount").ge(0.05))
                        .and(col("l_discount").le(0.07))
                        .and(col("l_quantity").lt(24)))
                .select(col("l_extendedprice").mul(col("l_discount")).sum().alias("revenue"));
    }

    private static LazyFrame delays(LazyFrame flights) {
        return flights.filter(col("delay").gt(15).and(col("distance").ge(500)))
                .groupBy("origin")
                .agg(col("delay").sum().alias("total"), col("delay").mean().alias("mean"), len())
                .unordered();
    }

    /// What a user might have run before, on a table of a key and then numbers. None has a measured query's
    /// shape.
    static List<LazyFrame> otherShapes(LazyFrame table, List<String> columns) {
        String key = columns.getFirst();
        Expr number = col(columns.get(2));
        return List.of(
                table.filter(number.ne(10))
                        .groupBy(key)
                        .agg(number.max().alias("most"), number.sum())
                        .sort(key),
                table.filter(number.add(1).lt(40)).select(number.mul(2).mean(), len()),
                table.select(columns.stream().map(name -> col(name).min()).toList()));
    }

    /// A query with a result of up to 50,000 rows, whose constant differs with the round.
    static LazyFrame dropped(LazyFrame table, List<String> columns, int round) {
        Expr number = col(columns.get(2));
        return table.head(50_000).filter(number.gt(round % 20)).select(col(columns.getFirst()), number.add(round));
    }
}
