package io.broadhead.benchmarks.queries;

import static io.broadhead.benchmarks.queries.Tpch.discounted;
import static io.broadhead.benchmarks.queries.Tpch.during;
import static io.broadhead.benchmarks.queries.Tpch.on;
import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;

/// The TPC-H queries about suppliers and their stock.
final class TpchSuppliers {
    private TpchSuppliers() {}

    /// Q2.
    static LazyFrame minimumCost(Tables tables) {
        LazyFrame offers = tables.get("part")
                .join(tables.get("partsupp"), on("p_partkey", "ps_partkey"))
                .join(tables.get("supplier"), on("ps_suppkey", "s_suppkey"))
                .join(tables.get("nation"), on("s_nationkey", "n_nationkey"))
                .join(tables.get("region"), on("n_regionkey", "r_regionkey"))
                .filter(col("p_size")
                        .eq(15)
                        .and(col("p_type").str().endsWith("BRASS"))
                        .and(col("r_name").eq("EUROPE")));
        LazyFrame cheapest =
                offers.groupBy("p_partkey").agg(col("ps_supplycost").min());
        return offers.join(cheapest, Join.inner().on("p_partkey", "ps_supplycost"))
                .select("s_acctbal", "s_name", "n_name", "p_partkey", "p_mfgr", "s_address", "s_phone", "s_comment")
                .sort(desc("s_acctbal"), asc("n_name"), asc("s_name"), asc("p_partkey"))
                .head(100);
    }

    /// Q11.
    static LazyFrame importantStock(Tables tables) {
        LazyFrame stock = tables.get("partsupp")
                .join(tables.get("supplier"), on("ps_suppkey", "s_suppkey"))
                .join(tables.get("nation"), on("s_nationkey", "n_nationkey"))
                .filter(col("n_name").eq("GERMANY"));
        Expr value = col("ps_supplycost").mul(col("ps_availqty")).sum();
        return stock.groupBy("ps_partkey")
                .agg(value.alias("value"))
                .join(stock.select(value.mul(0.0001).alias("least")), Join.cross())
                .filter(col("value").gt(col("least")))
                .select("ps_partkey", "value")
                .sort(desc("value"));
    }

    /// Q15.
    static LazyFrame topSupplier(Tables tables) {
        LazyFrame revenue = tables.get("lineitem")
                .filter(during("l_shipdate", 1996, 1, 3))
                .groupBy("l_suppkey")
                .agg(discounted().sum().alias("total_revenue"));
        return tables.get("supplier")
                .join(revenue, on("s_suppkey", "l_suppkey"))
                .filter(col("total_revenue").eq(col("total_revenue").max()))
                .select("s_suppkey", "s_name", "s_address", "s_phone", "total_revenue")
                .sort("s_suppkey");
    }

    /// Q16.
    static LazyFrame partRelationship(Tables tables) {
        LazyFrame criticized =
                tables.get("supplier").filter(col("s_comment").str().contains("Customer.*Complaints"));
        return tables.get("partsupp")
                .join(tables.get("part"), on("ps_partkey", "p_partkey"))
                .filter(col("p_brand")
                        .ne("Brand#45")
                        .and(col("p_type").str().startsWith("MEDIUM POLISHED").not())
                        .and(col("p_size").isIn(49, 14, 23, 45, 19, 3, 36, 9)))
                .join(criticized, Join.anti().leftOn("ps_suppkey").rightOn("s_suppkey"))
                .groupBy("p_brand", "p_type", "p_size")
                .agg(col("ps_suppkey").nUnique().alias("supplier_cnt"))
                .sort(desc("supplier_cnt"), asc("p_brand"), asc("p_type"), asc("p_size"));
    }

    /// Q20.
    static LazyFrame partPromotion(Tables tables) {
        LazyFrame shipped = tables.get("lineitem")
                .filter(during("l_shipdate", 1994, 1, 12))
                .groupBy("l_partkey", "l_suppkey")
                .agg(col("l_quantity").sum().mul(0.5).alias("half"));
        LazyFrame forest = tables.get("part").filter(col("p_name").str().startsWith("forest"));
        LazyFrame excess = tables.get("partsupp")
                .join(forest, Join.semi().leftOn("ps_partkey").rightOn("p_partkey"))
                .join(shipped, Join.inner().leftOn("ps_partkey", "ps_suppkey").rightOn("l_partkey", "l_suppkey"))
                .filter(col("ps_availqty").gt(col("half")));
        return tables.get("supplier")
                .join(tables.get("nation"), on("s_nationkey", "n_nationkey"))
                .join(excess, Join.semi().leftOn("s_suppkey").rightOn("ps_suppkey"))
                .filter(col("n_name").eq("CANADA"))
                .select("s_name", "s_address")
                .sort("s_name");
    }

    /// Q21.
    static LazyFrame keptWaiting(Tables tables) {
        LazyFrame late = tables.get("lineitem").filter(col("l_receiptdate").gt(col("l_commitdate")));
        return tables.get("supplier")
                .join(late, on("s_suppkey", "l_suppkey"))
                .join(tables.get("orders"), on("l_orderkey", "o_orderkey"))
                .join(tables.get("nation"), on("s_nationkey", "n_nationkey"))
                .filter(col("o_orderstatus").eq("F").and(col("n_name").eq("SAUDI ARABIA")))
                .join(
                        suppliersByOrder(tables.get("lineitem"))
                                .filter(col("suppliers").gt(1)),
                        Join.semi().on("l_orderkey"))
                .join(
                        suppliersByOrder(late).filter(col("suppliers").eq(1)),
                        Join.semi().on("l_orderkey"))
                .groupBy("s_name")
                .agg(len().alias("numwait"))
                .sort(desc("numwait"), asc("s_name"))
                .head(100);
    }

    private static LazyFrame suppliersByOrder(LazyFrame items) {
        return items.groupBy("l_orderkey").agg(col("l_suppkey").nUnique().alias("suppliers"));
    }
}
