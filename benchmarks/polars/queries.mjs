// The flights query and the h2o questions, as Flights.java and H2o.java have them.
import pl from "nodejs-polars";
import { grouped, integer } from "./spelling.mjs";

const { col } = pl;

export const flights = (table) =>
  grouped(
    table("flights").filter(col("delay").gt(integer(15)).and(col("distance").gtEq(integer(500)))),
    ["origin"],
    col("delay").sum().alias("total"),
    col("delay").mean().alias("mean"),
    pl.len(),
  );

const by = (keys, ...aggregates) => (table) => grouped(table("x"), keys, ...aggregates);

export const g1 = by(["id1"], col("v1").sum());
export const g2 = by(["id1", "id2"], col("v1").sum());
export const g3 = by(["id3"], col("v1").sum(), col("v3").mean());
export const g4 = by(["id4"], col("v1").mean(), col("v2").mean(), col("v3").mean());
export const g5 = by(["id6"], col("v1").sum(), col("v2").sum(), col("v3").sum());
export const g6 = by(["id4", "id5"], col("v3").median().alias("median_v3"), col("v3").std().alias("sd_v3"));
export const g7 = by(["id3"], col("v1").max().sub(col("v2").min()).alias("range_v1_v2"));
// Node's Polars has no top_k.
export const g8 = (table) => by(["id6"], col("v3").sort(true).head(2))(table).explode("v3");
export const g9 = by(["id2", "id4"], pl.pearsonCorr("v1", "v2").pow(2).alias("r2"));
export const g10 = by(["id1", "id2", "id3", "id4", "id5", "id6"], col("v3").sum(), pl.len());

const joined = (how, right, on) => (table) => table("x").join(table(right), { on, how });

export const j1 = joined("inner", "small", "id1");
export const j2 = joined("inner", "medium", "id2");
export const j3 = joined("left", "medium", "id2");
export const j4 = joined("inner", "medium", "id5");
export const j5 = joined("inner", "big", "id3");
