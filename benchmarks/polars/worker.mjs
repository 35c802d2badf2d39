// Runs one query on Polars, once for each line of input. Worker.java describes the protocol.
import { createInterface } from "node:readline";
import pl from "nodejs-polars";

const [engine, query, storage, file, columns] = process.argv.slice(2);
const { col, lit, DataType } = pl;

// The schema is read apart from the timed query, to spell constants in the money's own type.
const stored = pl.scanParquet(file).select(...columns.split(",")).head(1).collectSync().schema;
const decimal = stored.l_discount?.variant === "Decimal";
const money = (text) => (decimal ? lit(text).cast(stored.l_discount) : lit(Number(text)));
const date = (text) => lit(Date.parse(text) / 86_400_000).cast(DataType.Int32).cast(DataType.Date);

// Polars rounds a product of decimals to the larger scale, so an exact one needs its scale beforehand.
const exact = (expression, scale) => (decimal ? expression.cast(DataType.Decimal(38, scale)) : expression);

const queries = {
  Q1(lineitem) {
    const discounted = exact(col("l_extendedprice"), 4).mul(money("1").sub(col("l_discount")));
    return lineitem
      .filter(col("l_shipdate").ltEq(date("1998-09-02")))
      .groupBy(["l_returnflag", "l_linestatus"])
      .agg(
        col("l_quantity").sum().alias("sum_qty"),
        col("l_extendedprice").sum().alias("sum_base_price"),
        discounted.sum().alias("sum_disc_price"),
        exact(discounted, 6).mul(money("1").add(col("l_tax"))).sum().alias("sum_charge"),
        col("l_quantity").mean().alias("avg_qty"),
        col("l_extendedprice").mean().alias("avg_price"),
        col("l_discount").mean().alias("avg_disc"),
        pl.len(),
      )
      .sort(["l_returnflag", "l_linestatus"]);
  },
  Q6: (lineitem) =>
    lineitem
      .filter(
        col("l_shipdate").gtEq(date("1994-01-01"))
          .and(col("l_shipdate").lt(date("1995-01-01")))
          .and(col("l_discount").gtEq(money("0.05")))
          .and(col("l_discount").ltEq(money("0.07")))
          .and(col("l_quantity").lt(money("24"))),
      )
      .select(exact(col("l_extendedprice"), 4).mul(col("l_discount")).sum()),
  FLIGHTS: (flights) =>
    flights
      .filter(col("delay").gt(lit(15n).cast(DataType.Int64)).and(col("distance").gtEq(lit(500n).cast(DataType.Int64))))
      .groupBy("origin")
      .agg(col("delay").sum().alias("total"), col("delay").mean().alias("mean"), pl.len()),
};

function load() {
  const categorical = ([name, type]) => (type.variant === "String" ? col(name).cast(DataType.Categorical) : col(name));
  return pl.scanParquet(file).select(...Object.entries(stored).map(categorical)).collectSync();
}

function rowsOf(frame) {
  const cells = Object.entries(frame.schema).map(([name, type]) =>
    type.variant === "Float64" ? col(name) : col(name).cast(DataType.String),
  );
  return frame.select(...cells).rows();
}

const frame = storage === "MEMORY" ? load() : undefined;
for await (const _ of createInterface({ input: process.stdin })) {
  const start = process.hrtime.bigint();
  const result = queries[query](frame?.lazy() ?? pl.scanParquet(file)).collectSync({ engine });
  const millis = Number(process.hrtime.bigint() - start) / 1e6;
  console.log(JSON.stringify({ millis, rows: rowsOf(result) }));
}
