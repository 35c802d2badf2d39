// TPC-H's 22 queries, step for step as Tpch.java has them.
import pl from "nodejs-polars";
import { grouped, integer } from "./spelling.mjs";

const { col, lit, when, len, DataType } = pl;

const on = (leftOn, rightOn, how = "inner") => ({ leftOn, rightOn, how });
const is = (name, text) => col(name).eq(lit(text));
const among = (name, ...texts) => col(name).isIn(lit(texts));
const int32 = (value) => integer(value, DataType.Int32);
const date = (year, month, day) => int32(Date.UTC(year, month - 1, day) / 86_400_000).cast(DataType.Date);
const during = (name, year, month, months) =>
  col(name).gtEq(date(year, month, 1)).and(col(name).lt(date(year, month + months, 1)));
const between = (name, low, high) => col(name).gtEq(low).and(col(name).ltEq(high));
const real = (expression) => expression.cast(DataType.Float64);
const nation = (table, role) => table("nation").select(col("n_nationkey").alias(`${role}_key`), col("n_name").alias(role));
const orderedItems = (table) =>
  table("customer")
    .join(table("orders"), on("c_custkey", "o_custkey"))
    .join(table("lineitem"), on("o_orderkey", "l_orderkey"));

/** The queries over tables whose money has this type. */
export function tpch(moneyType) {
  const decimal = moneyType?.variant === "Decimal";
  const money = (value) => (decimal ? lit(String(value)).cast(moneyType) : lit(value));
  // Polars rounds a product of decimals to the larger scale, so an exact one needs its scale beforehand.
  const exact = (expression, scale) => (decimal ? expression.cast(DataType.Decimal(38, scale)) : expression);
  const discounted = exact(col("l_extendedprice"), 4).mul(money(1).sub(col("l_discount")));
  const revenue = discounted.sum().alias("revenue");
  const share = (condition) =>
    real(when(condition).then(discounted).otherwise(money(0)).sum()).div(real(discounted.sum()));

  return {
    q1: (table) =>
      grouped(
        table("lineitem").filter(col("l_shipdate").ltEq(date(1998, 9, 2))),
        ["l_returnflag", "l_linestatus"],
        col("l_quantity").sum().alias("sum_qty"),
        col("l_extendedprice").sum().alias("sum_base_price"),
        discounted.sum().alias("sum_disc_price"),
        exact(discounted, 6).mul(money(1).add(col("l_tax"))).sum().alias("sum_charge"),
        col("l_quantity").mean().alias("avg_qty"),
        col("l_extendedprice").mean().alias("avg_price"),
        col("l_discount").mean().alias("avg_disc"),
        len(),
      ).sort(["l_returnflag", "l_linestatus"]),

    q2(table) {
      const offers = table("part")
        .join(table("partsupp"), on("p_partkey", "ps_partkey"))
        .join(table("supplier"), on("ps_suppkey", "s_suppkey"))
        .join(table("nation"), on("s_nationkey", "n_nationkey"))
        .join(table("region"), on("n_regionkey", "r_regionkey"))
        .filter(col("p_size").eq(int32(15)).and(col("p_type").str.endsWith("BRASS")).and(is("r_name", "EUROPE")));
      return offers
        .join(grouped(offers, ["p_partkey"], col("ps_supplycost").min()), { on: ["p_partkey", "ps_supplycost"] })
        .select("s_acctbal", "s_name", "n_name", "p_partkey", "p_mfgr", "s_address", "s_phone", "s_comment")
        .sort(["s_acctbal", "n_name", "s_name", "p_partkey"], [true, false, false, false])
        .head(100);
    },

    q3(table) {
      const day = date(1995, 3, 15);
      const items = orderedItems(table).filter(
        is("c_mktsegment", "BUILDING").and(col("o_orderdate").lt(day)).and(col("l_shipdate").gt(day)),
      );
      return grouped(items, ["o_orderkey", "o_orderdate", "o_shippriority"], revenue)
        .select("o_orderkey", "revenue", "o_orderdate", "o_shippriority")
        .sort(["revenue", "o_orderdate"], [true, false])
        .head(10);
    },

    q4(table) {
      const late = table("lineitem").filter(col("l_commitdate").lt(col("l_receiptdate")));
      const orders = table("orders")
        .filter(during("o_orderdate", 1993, 7, 3))
        .join(late, on("o_orderkey", "l_orderkey", "semi"));
      return grouped(orders, ["o_orderpriority"], len()).sort("o_orderpriority");
    },

    q5(table) {
      const items = orderedItems(table)
        .join(table("supplier"), on(["l_suppkey", "c_nationkey"], ["s_suppkey", "s_nationkey"]))
        .join(table("nation"), on("c_nationkey", "n_nationkey"))
        .join(table("region"), on("n_regionkey", "r_regionkey"))
        .filter(is("r_name", "ASIA").and(during("o_orderdate", 1994, 1, 12)));
      return grouped(items, ["n_name"], revenue).sort("revenue", true);
    },

    q6: (table) =>
      table("lineitem")
        .filter(
          during("l_shipdate", 1994, 1, 12)
            .and(between("l_discount", money(0.05), money(0.07)))
            .and(col("l_quantity").lt(money(24))),
        )
        .select(exact(col("l_extendedprice"), 4).mul(col("l_discount")).sum()),

    q7(table) {
      const route = (from, to) => is("supp_nation", from).and(is("cust_nation", to));
      const items = table("supplier")
        .join(table("lineitem"), on("s_suppkey", "l_suppkey"))
        .join(table("orders"), on("l_orderkey", "o_orderkey"))
        .join(table("customer"), on("o_custkey", "c_custkey"))
        .join(nation(table, "supp_nation"), on("s_nationkey", "supp_nation_key"))
        .join(nation(table, "cust_nation"), on("c_nationkey", "cust_nation_key"))
        .filter(route("FRANCE", "GERMANY").or(route("GERMANY", "FRANCE")))
        .filter(during("l_shipdate", 1995, 1, 24));
      const year = col("l_shipdate").dt.year().alias("l_year");
      return grouped(items, ["supp_nation", "cust_nation", year], revenue).sort(["supp_nation", "cust_nation", "l_year"]);
    },

    q8(table) {
      const items = table("part")
        .join(table("lineitem"), on("p_partkey", "l_partkey"))
        .join(table("supplier"), on("l_suppkey", "s_suppkey"))
        .join(table("orders"), on("l_orderkey", "o_orderkey"))
        .join(table("customer"), on("o_custkey", "c_custkey"))
        .join(table("nation"), on("c_nationkey", "n_nationkey"))
        .join(nation(table, "nation"), on("s_nationkey", "nation_key"))
        .join(table("region"), on("n_regionkey", "r_regionkey"))
        .filter(is("r_name", "AMERICA").and(during("o_orderdate", 1995, 1, 24)))
        .filter(is("p_type", "ECONOMY ANODIZED STEEL"));
      const year = col("o_orderdate").dt.year().alias("o_year");
      return grouped(items, [year], share(is("nation", "BRAZIL")).alias("mkt_share")).sort("o_year");
    },

    q9(table) {
      const items = table("part")
        .join(table("lineitem"), on("p_partkey", "l_partkey"))
        .join(table("supplier"), on("l_suppkey", "s_suppkey"))
        .join(table("partsupp"), on(["p_partkey", "l_suppkey"], ["ps_partkey", "ps_suppkey"]))
        .join(table("orders"), on("l_orderkey", "o_orderkey"))
        .join(table("nation"), on("s_nationkey", "n_nationkey"))
        .filter(col("p_name").str.contains("green"));
      const profit = discounted.sub(exact(col("ps_supplycost"), 4).mul(col("l_quantity")));
      const year = col("o_orderdate").dt.year().alias("o_year");
      return grouped(items, ["n_name", year], profit.sum()).sort(["n_name", "o_year"], [false, true]);
    },

    q10(table) {
      const items = orderedItems(table)
        .join(table("nation"), on("c_nationkey", "n_nationkey"))
        .filter(during("o_orderdate", 1993, 10, 3).and(is("l_returnflag", "R")));
      const keys = ["c_custkey", "c_name", "c_acctbal", "c_phone", "n_name", "c_address", "c_comment"];
      return grouped(items, keys, revenue)
        .select("c_custkey", "c_name", "revenue", "c_acctbal", "n_name", "c_address", "c_phone", "c_comment")
        .sort("revenue", true)
        .head(20);
    },

    q11(table) {
      const stock = table("partsupp")
        .join(table("supplier"), on("ps_suppkey", "s_suppkey"))
        .join(table("nation"), on("s_nationkey", "n_nationkey"))
        .filter(is("n_name", "GERMANY"));
      const value = col("ps_supplycost").mul(col("ps_availqty")).sum();
      return grouped(stock, ["ps_partkey"], value.alias("value"))
        .join(stock.select(real(value).mul(0.0001).alias("least")), { how: "cross" })
        .filter(col("value").gt(col("least")))
        .select("ps_partkey", "value")
        .sort("value", true);
    },

    q12(table) {
      const high = among("o_orderpriority", "1-URGENT", "2-HIGH");
      const count = (condition) => when(condition).then(int32(1)).otherwise(int32(0)).sum();
      const items = table("orders")
        .join(table("lineitem"), on("o_orderkey", "l_orderkey"))
        .filter(
          among("l_shipmode", "MAIL", "SHIP")
            .and(col("l_commitdate").lt(col("l_receiptdate")))
            .and(col("l_shipdate").lt(col("l_commitdate")))
            .and(during("l_receiptdate", 1994, 1, 12)),
        );
      return grouped(items, ["l_shipmode"], count(high).alias("high"), count(high.not()).alias("low")).sort("l_shipmode");
    },

    q13(table) {
      const ordinary = table("orders").filter(col("o_comment").str.contains("special.*requests").not());
      const orders = table("customer").join(ordinary, on("c_custkey", "o_custkey", "left"));
      const counts = grouped(orders, ["c_custkey"], col("o_orderkey").count().alias("c_count"));
      return grouped(counts, ["c_count"], len().alias("custdist")).sort(["custdist", "c_count"], [true, true]);
    },

    q14: (table) =>
      table("lineitem")
        .join(table("part"), on("l_partkey", "p_partkey"))
        .filter(during("l_shipdate", 1995, 9, 1))
        .select(share(col("p_type").str.startsWith("PROMO")).mul(100)),

    q15: (table) =>
      table("supplier")
        .join(
          grouped(table("lineitem").filter(during("l_shipdate", 1996, 1, 3)), ["l_suppkey"], revenue),
          on("s_suppkey", "l_suppkey"),
        )
        .filter(col("revenue").eq(col("revenue").max()))
        .select("s_suppkey", "s_name", "s_address", "s_phone", "revenue")
        .sort("s_suppkey"),

    q16(table) {
      const criticized = table("supplier").filter(col("s_comment").str.contains("Customer.*Complaints"));
      const sizes = lit([49, 14, 23, 45, 19, 3, 36, 9]).cast(DataType.List(DataType.Int32));
      const offers = table("partsupp")
        .join(table("part"), on("ps_partkey", "p_partkey"))
        .filter(
          col("p_brand").neq(lit("Brand#45"))
            .and(col("p_type").str.startsWith("MEDIUM POLISHED").not())
            .and(col("p_size").isIn(sizes)),
        )
        .join(criticized, on("ps_suppkey", "s_suppkey", "anti"));
      return grouped(offers, ["p_brand", "p_type", "p_size"], col("ps_suppkey").nUnique().alias("supplier_cnt"))
        .sort(["supplier_cnt", "p_brand", "p_type", "p_size"], [true, false, false, false]);
    },

    q17(table) {
      const items = table("lineitem")
        .join(table("part"), on("l_partkey", "p_partkey"))
        .filter(is("p_brand", "Brand#23").and(is("p_container", "MED BOX")));
      return items
        .join(grouped(items, ["l_partkey"], col("l_quantity").mean().mul(0.2).alias("small")), { on: "l_partkey" })
        .filter(col("l_quantity").lt(col("small")))
        .select(real(col("l_extendedprice").sum()).div(7));
    },

    q18(table) {
      const quantity = col("l_quantity").sum();
      const large = grouped(table("lineitem"), ["l_orderkey"], quantity).filter(col("l_quantity").gt(money(300)));
      const items = orderedItems(table).join(large, on("o_orderkey", "l_orderkey", "semi"));
      return grouped(items, ["c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice"], quantity)
        .sort(["o_totalprice", "o_orderdate"], [true, false])
        .head(100);
    },

    q19(table) {
      const offer = (brand, quantity, size, ...containers) =>
        is("p_brand", brand)
          .and(among("p_container", ...containers))
          .and(between("l_quantity", money(quantity), money(quantity + 10)))
          .and(between("p_size", int32(1), int32(size)));
      return table("lineitem")
        .join(table("part"), on("l_partkey", "p_partkey"))
        .filter(among("l_shipmode", "AIR", "AIR REG").and(is("l_shipinstruct", "DELIVER IN PERSON")))
        .filter(
          offer("Brand#12", 1, 5, "SM CASE", "SM BOX", "SM PACK", "SM PKG")
            .or(offer("Brand#23", 10, 10, "MED BAG", "MED BOX", "MED PKG", "MED PACK"))
            .or(offer("Brand#34", 20, 15, "LG CASE", "LG BOX", "LG PACK", "LG PKG")),
        )
        .select(revenue);
    },

    q20(table) {
      const shipped = grouped(
        table("lineitem").filter(during("l_shipdate", 1994, 1, 12)),
        ["l_partkey", "l_suppkey"],
        col("l_quantity").sum().mul(money(0.5)).alias("half"),
      );
      const excess = table("partsupp")
        .join(table("part").filter(col("p_name").str.startsWith("forest")), on("ps_partkey", "p_partkey", "semi"))
        .join(shipped, on(["ps_partkey", "ps_suppkey"], ["l_partkey", "l_suppkey"]))
        .filter(col("ps_availqty").gt(col("half")));
      return table("supplier")
        .join(table("nation"), on("s_nationkey", "n_nationkey"))
        .join(excess, on("s_suppkey", "ps_suppkey", "semi"))
        .filter(is("n_name", "CANADA"))
        .select("s_name", "s_address")
        .sort("s_name");
    },

    q21(table) {
      const late = table("lineitem").filter(col("l_receiptdate").gt(col("l_commitdate")));
      const byOrder = (items) => grouped(items, ["l_orderkey"], col("l_suppkey").nUnique().alias("suppliers"));
      const one = integer(1, DataType.UInt32);
      const waiting = table("supplier")
        .join(late, on("s_suppkey", "l_suppkey"))
        .join(table("orders"), on("l_orderkey", "o_orderkey"))
        .join(table("nation"), on("s_nationkey", "n_nationkey"))
        .filter(is("o_orderstatus", "F").and(is("n_name", "SAUDI ARABIA")))
        .join(byOrder(table("lineitem")).filter(col("suppliers").gt(one)), { on: "l_orderkey", how: "semi" })
        .join(byOrder(late).filter(col("suppliers").eq(one)), { on: "l_orderkey", how: "semi" });
      return grouped(waiting, ["s_name"], len().alias("numwait")).sort(["numwait", "s_name"], [true, false]).head(100);
    },

    q22(table) {
      const customers = table("customer")
        .withColumns(col("c_phone").str.slice(0, 2).alias("cntrycode"))
        .filter(among("cntrycode", "13", "31", "23", "29", "30", "18", "17"));
      const average = customers.filter(col("c_acctbal").gt(money(0))).select(col("c_acctbal").mean().alias("average"));
      const idle = customers
        .join(average, { how: "cross" })
        .filter(col("c_acctbal").gt(col("average")))
        .join(table("orders"), on("c_custkey", "o_custkey", "anti"));
      return grouped(idle, ["cntrycode"], len(), col("c_acctbal").sum()).sort("cntrycode");
    },
  };
}
