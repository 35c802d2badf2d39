package io.broadhead.benchmarks.queries;

import static io.broadhead.benchmarks.queries.Tpch.discounted;
import static io.broadhead.benchmarks.queries.Tpch.during;
import static io.broadhead.benchmarks.queries.Tpch.on;
import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.when;

import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;
import java.time.LocalDate;

/// The TPC-H queries about customers and their orders.
final class TpchOrders {
    private TpchOrders() {}

    /// Q3.
    static LazyFrame shippingPriority(Tables tables) {
        LocalDate day = LocalDate.of(1995, 3, 15);
        return orderedItems(tables)
                .filter(col("c_mktsegment")
                        .eq("BUILDING")
                        .and(col("o_orderdate").lt(day))
                        .and(col("l_shipdate").gt(day)))
                .groupBy("o_orderkey", "o_orderdate", "o_shippriority")
                .agg(discounted().sum().alias("revenue"))
                .select("o_orderkey", "revenue", "o_orderdate", "o_shippriority")
                .sort(desc("revenue"), asc("o_orderdate"))
                .head(10);
    }

    /// Q4.
    static LazyFrame priorityCheck(Tables tables) {
        LazyFrame late = tables.get("lineitem").filter(col("l_commitdate").lt(col("l_receiptdate")));
        return tables.get("orders")
                .filter(during("o_orderdate", 1993, 7, 3))
                .join(late, Join.semi().leftOn("o_orderkey").rightOn("l_orderkey"))
                .groupBy("o_orderpriority")
                .agg(len().alias("order_count"))
                .sort("o_orderpriority");
    }

    /// Q10.
    static LazyFrame returnedItems(Tables tables) {
        return orderedItems(tables)
                .join(tables.get("nation"), on("c_nationkey", "n_nationkey"))
                .filter(during("o_orderdate", 1993, 10, 3)
                        .and(col("l_returnflag").eq("R")))
                .groupBy("c_custkey", "c_name", "c_acctbal", "c_phone", "n_name", "c_address", "c_comment")
                .agg(discounted().sum().alias("revenue"))
                .select("c_custkey", "c_name", "revenue", "c_acctbal", "n_name", "c_address", "c_phone", "c_comment")
                .sort(desc("revenue"))
                .head(20);
    }

    /// Q12.
    static LazyFrame shippingModes(Tables tables) {
        Expr high = col("o_orderpriority").isIn("1-URGENT", "2-HIGH");
        return tables.get("orders")
                .join(tables.get("lineitem"), on("o_orderkey", "l_orderkey"))
                .filter(col("l_shipmode")
                        .isIn("MAIL", "SHIP")
                        .and(col("l_commitdate").lt(col("l_receiptdate")))
                        .and(col("l_shipdate").lt(col("l_commitdate")))
                        .and(during("l_receiptdate", 1994, 1, 12)))
                .groupBy("l_shipmode")
                .agg(
                        when(high).then(1).otherwise(0).sum().alias("high_line_count"),
                        when(high.not()).then(1).otherwise(0).sum().alias("low_line_count"))
                .sort("l_shipmode");
    }

    /// Q13.
    static LazyFrame customerDistribution(Tables tables) {
        LazyFrame ordinary = tables.get("orders")
                .filter(col("o_comment").str().contains("special.*requests").not());
        return tables.get("customer")
                .join(ordinary, Join.left().leftOn("c_custkey").rightOn("o_custkey"))
                .groupBy("c_custkey")
                .agg(col("o_orderkey").count().alias("c_count"))
                .groupBy("c_count")
                .agg(len().alias("custdist"))
                .sort(desc("custdist"), desc("c_count"));
    }

    /// Q18.
    static LazyFrame largeVolume(Tables tables) {
        LazyFrame large = tables.get("lineitem")
                .groupBy("l_orderkey")
                .agg(col("l_quantity").sum())
                .filter(col("l_quantity").gt(300));
        return orderedItems(tables)
                .join(large, Join.semi().leftOn("o_orderkey").rightOn("l_orderkey"))
                .groupBy("c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice")
                .agg(col("l_quantity").sum())
                .sort(desc("o_totalprice"), asc("o_orderdate"))
                .head(100);
    }

    /// Q22.
    static LazyFrame salesOpportunity(Tables tables) {
        LazyFrame customers = tables.get("customer")
                .withColumns(col("c_phone").str().slice(0, 2).alias("cntrycode"))
                .filter(col("cntrycode").isIn("13", "31", "23", "29", "30", "18", "17"));
        LazyFrame average = customers
                .filter(col("c_acctbal").gt(0))
                .select(col("c_acctbal").mean().alias("average"));
        return customers
                .join(average, Join.cross())
                .filter(col("c_acctbal").gt(col("average")))
                .join(tables.get("orders"), Join.anti().leftOn("c_custkey").rightOn("o_custkey"))
                .groupBy("cntrycode")
                .agg(len().alias("numcust"), col("c_acctbal").sum().alias("totacctbal"))
                .sort("cntrycode");
    }

    private static LazyFrame orderedItems(Tables tables) {
        return tables.get("customer")
                .join(tables.get("orders"), on("c_custkey", "o_custkey"))
                .join(tables.get("lineitem"), on("o_orderkey", "l_orderkey"));
    }
}
