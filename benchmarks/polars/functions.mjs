// Single functions, which arrive as code. Sample.java describes the check.
import pl from "nodejs-polars";
import { integer } from "./spelling.mjs";

const STRIDE = 9973;

/** The expression that some code spells, with each of the frame's columns as a variable. */
export const compile = (code, columns) =>
  new Function("pl", "integer", ...columns, `return ${code};`)(pl, integer, ...columns.map((name) => pl.col(name)));

// ListColumn.java describes these.
const lists = new Map([
  ["words", pl.col("s").str.split(" ")],
  ["numbers", pl.col("stamp").str.replaceAll(/[ :]/, "-").str.split("-").cast(pl.DataType.List(pl.DataType.Int64))],
]);

/** A column of the file, or one of lists that is made of it. */
export const loaded = (name) => lists.get(name)?.alias(name) ?? pl.col(name);

function cell(value) {
  if (Array.isArray(value)) return value.map(String).join("|");
  if (typeof value === "bigint") return Number(value);
  return Number.isFinite(value) ? value : String(value);
}

function comparable(column, { variant }) {
  const { Int64, Float64, Datetime, String: Text } = pl.DataType;
  if (variant === "Date" || variant === "Datetime") return column.cast(Datetime("us")).cast(Int64).cast(Text);
  if (variant === "Duration") return column.cast(Int64).cast(Text);
  return variant === "Decimal" ? column.cast(Float64) : column;
}

export function sample(frame) {
  const [[name, type]] = Object.entries(frame.schema);
  const values = frame.select(comparable(pl.col(name).gatherEvery(STRIDE), type)).getColumn(name);
  return [[frame.height], ...values.toArray().map((value) => [cell(value)])];
}
