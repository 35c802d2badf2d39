package io.broadhead.benchmarks.queries;

import static io.broadhead.benchmarks.queries.Tpch.discounted;
import static io.broadhead.benchmarks.queries.Tpch.during;
import static io.broadhead.benchmarks.queries.Tpch.on;
import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;

import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;
import java.time.LocalDate;

/// The TPC-H queries that add up revenue.
final class TpchSales {
    private TpchSales() {}

    /// Q1.
    static LazyFrame pricingSummary(Tables tables) {
        return tables.get("lineitem")
                .filter(col("l_shipdate").le(LocalDate.of(1998, 9, 2)))
                .groupBy("l_returnflag", "l_linestatus")
                .agg(
                        col("l_quantity").sum().alias("sum_qty"),
                        col("l_extendedprice").sum().alias("sum_base_price"),
                        discounted().sum().alias("sum_disc_price"),
                        discounted().mul(lit(1).add(col("l_tax"))).sum().alias("sum_charge"),
                        col("l_quantity").mean().alias("avg_qty"),
                        col("l_extendedprice").mean().alias("avg_price"),
                        col("l_discount").mean().alias("avg_disc"),
                        len())
                .sort("l_returnflag", "l_linestatus");
    }

    /// Q5.
    static LazyFrame localVolume(Tables tables) {
        return tables.get("customer")
                .join(tables.get("orders"), on("c_custkey", "o_custkey"))
                .join(tables.get("lineitem"), on("o_orderkey", "l_orderkey"))
                .join(
                        tables.get("supplier"),
                        Join.inner().leftOn("l_suppkey", "c_nationkey").rightOn("s_suppkey", "s_nationkey"))
                .join(tables.get("nation"), on("c_nationkey", "n_nationkey"))
                .join(tables.get("region"), on("n_regionkey", "r_regionkey"))
                .filter(col("r_name").eq("ASIA").and(during("o_orderdate", 1994, 1, 12)))
                .groupBy("n_name")
                .agg(discounted().sum().alias("revenue"))
                .sort(desc("revenue"));
    }

    /// Q6.
    static LazyFrame revenueChange(Tables tables) {
        return tables.get("lineitem")
                .filter(during("l_shipdate", 1994, 1, 12)
                        .and(col("l_discount").isBetween(0.05, 0.07))
                        .and(col("l_quantity").lt(24)))
                .select(col("l_extendedprice").mul(col("l_discount")).sum().alias("revenue"));
    }

    /// Q7.
    static LazyFrame volumeShipping(Tables tables) {
        Expr from = col("supp_nation");
        Expr to = col("cust_nation");
        return tables.get("supplier")
                .join(tables.get("lineitem"), on("s_suppkey", "l_suppkey"))
                .join(tables.get("orders"), on("l_orderkey", "o_orderkey"))
                .join(tables.get("customer"), on("o_custkey", "c_custkey"))
                .join(nation(tables, "supp_nation"), on("s_nationkey", "supp_nation_key"))
                .join(nation(tables, "cust_nation"), on("c_nationkey", "cust_nation_key"))
                .filter(from.eq("FRANCE")
                        .and(to.eq("GERMANY"))
                        .or(from.eq("GERMANY").and(to.eq("FRANCE"))))
                .filter(during("l_shipdate", 1995, 1, 24))
                .groupBy(from, to, col("l_shipdate").dt().year().alias("l_year"))
                .agg(discounted().sum().alias("revenue"))
                .sort("supp_nation", "cust_nation", "l_year");
    }

    /// Q8.
    static LazyFrame marketShare(Tables tables) {
        Expr brazilian = when(col("nation").eq("BRAZIL")).then(discounted()).otherwise(0);
        return tables.get("part")
                .join(tables.get("lineitem"), on("p_partkey", "l_partkey"))
                .join(tables.get("supplier"), on("l_suppkey", "s_suppkey"))
                .join(tables.get("orders"), on("l_orderkey", "o_orderkey"))
                .join(tables.get("customer"), on("o_custkey", "c_custkey"))
                .join(tables.get("nation"), on("c_nationkey", "n_nationkey"))
                .join(nation(tables, "nation"), on("s_nationkey", "nation_key"))
                .join(tables.get("region"), on("n_regionkey", "r_regionkey"))
                .filter(col("r_name")
                        .eq("AMERICA")
                        .and(during("o_orderdate", 1995, 1, 24))
                        .and(col("p_type").eq("ECONOMY ANODIZED STEEL")))
                .groupBy(col("o_orderdate").dt().year().alias("o_year"))
                .agg(brazilian.sum().div(discounted().sum()).alias("mkt_share"))
                .sort("o_year");
    }

    /// Q9.
    static LazyFrame productProfit(Tables tables) {
        return tables.get("part")
                .join(tables.get("lineitem"), on("p_partkey", "l_partkey"))
                .join(tables.get("supplier"), on("l_suppkey", "s_suppkey"))
                .join(
                        tables.get("partsupp"),
                        Join.inner().leftOn("p_partkey", "l_suppkey").rightOn("ps_partkey", "ps_suppkey"))
                .join(tables.get("orders"), on("l_orderkey", "o_orderkey"))
                .join(tables.get("nation"), on("s_nationkey", "n_nationkey"))
                .filter(col("p_name").str().contains("green"))
                .groupBy(
                        col("n_name").alias("nation"),
                        col("o_orderdate").dt().year().alias("o_year"))
                .agg(discounted()
                        .sub(col("ps_supplycost").mul(col("l_quantity")))
                        .sum()
                        .alias("sum_profit"))
                .sort(asc("nation"), desc("o_year"));
    }

    /// Q14.
    static LazyFrame promotionEffect(Tables tables) {
        Expr promoted =
                when(col("p_type").str().startsWith("PROMO")).then(discounted()).otherwise(0);
        return tables.get("lineitem")
                .join(tables.get("part"), on("l_partkey", "p_partkey"))
                .filter(during("l_shipdate", 1995, 9, 1))
                .select(promoted.sum().div(discounted().sum()).mul(100).alias("promo_revenue"));
    }

    /// Q17.
    static LazyFrame smallQuantities(Tables tables) {
        LazyFrame items = tables.get("lineitem")
                .join(tables.get("part"), on("l_partkey", "p_partkey"))
                .filter(col("p_brand").eq("Brand#23").and(col("p_container").eq("MED BOX")));
        LazyFrame limits =
                items.groupBy("l_partkey").agg(col("l_quantity").mean().mul(0.2).alias("small"));
        return items.join(limits, Join.inner().on("l_partkey"))
                .filter(col("l_quantity").lt(col("small")))
                .select(col("l_extendedprice").sum().div(7).alias("avg_yearly"));
    }

    /// Q19.
    static LazyFrame discountedRevenue(Tables tables) {
        return tables.get("lineitem")
                .join(tables.get("part"), on("l_partkey", "p_partkey"))
                .filter(col("l_shipmode")
                        .isIn("AIR", "AIR REG")
                        .and(col("l_shipinstruct").eq("DELIVER IN PERSON")))
                .filter(offer("Brand#12", 1, 5, "SM CASE", "SM BOX", "SM PACK", "SM PKG")
                        .or(offer("Brand#23", 10, 10, "MED BAG", "MED BOX", "MED PKG", "MED PACK"))
                        .or(offer("Brand#34", 20, 15, "LG CASE", "LG BOX", "LG PACK", "LG PKG")))
                .select(discounted().sum().alias("revenue"));
    }

    private static Expr offer(String brand, int quantity, int size, Object... containers) {
        return col("p_brand")
                .eq(brand)
                .and(col("p_container").isIn(containers))
                .and(col("l_quantity").isBetween(quantity, quantity + 10))
                .and(col("p_size").isBetween(1, size));
    }

    /// The nations under other names, for a query that joins them twice.
    private static LazyFrame nation(Tables tables, String role) {
        return tables.get("nation")
                .select(col("n_nationkey").alias(role + "_key"), col("n_name").alias(role));
    }
}
