// Runs queries on Polars, one for each line of input. Worker.java describes the protocol, and Digest.java the digest.
import { closeSync, openSync, readSync } from "node:fs";
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import pl from "nodejs-polars";
import { compile, loaded, sample } from "./functions.mjs";
import * as others from "./queries.mjs";
import { tpch } from "./tpch.mjs";

const { col, lit, DataType } = pl;
const engine = process.argv[2];
const job = JSON.parse(process.argv[3]);

// Polars shuffles the columns of wide rows, so they are put in the order of the first line.
function scanNdjson(file) {
  const start = Buffer.alloc(1 << 16);
  const descriptor = openSync(file);
  readSync(descriptor, start);
  closeSync(descriptor);
  return pl.scanJson(file).select(...Object.keys(JSON.parse(start.toString("utf8", 0, start.indexOf("\n")))));
}

const formats = {
  ".parquet": {
    scan: (file) => pl.scanParquet(file),
    write: (frame, file) => frame.writeParquet(file, { compression: "zstd" }),
  },
  ".csv": { scan: (file) => pl.scanCSV(file, { parseDates: true }), write: (frame, file) => frame.writeCSV(file) },
  ".ndjson": { scan: scanNdjson, write: (frame, file) => frame.writeJSON(file, { format: "lines" }) },
};
const formatOf = (file) => formats[file.slice(file.lastIndexOf("."))];
const scanFile = (file) => formatOf(file).scan(file);

function load({ file, columns, categories }) {
  const scan = pl.scanParquet(file);
  const encoded = (name) => (categories.includes(name) ? col(name).cast(DataType.Categorical) : loaded(name));
  return scan.select(...(columns.length > 0 ? columns : scan.columns).map(encoded)).collectSync();
}

function open(table) {
  const frame = job.storage === "MEMORY" ? load(table) : undefined;
  return [table.name, () => frame?.lazy() ?? scanFile(table.file)];
}

const sources = Object.fromEntries(job.tables.map(open));
const table = (name) => sources[name]();
// The type of money is read apart from the timed query, to spell constants in it.
const queries = { ...others, ...tpch(sources.lineitem?.().head(1).collectSync().schema.l_discount) };

function digest(frame) {
  const whole = (value) => lit(value).cast(DataType.Int64);
  const number = ([name, type]) => {
    if (type.variant === "Float64") return col(name);
    const digits = type.variant.includes("Int") ? col(name) : col(name).cast(DataType.String).str.slice(2, 64);
    return digits.cast(DataType.Int64).rem(whole(1_000_003));
  };
  const numbers = frame.select(...Object.entries(frame.schema).map(number));
  const weight = col(numbers.columns[0]).rem(whole(1009));
  const sums = numbers.columns.flatMap((name) => [col(name).count(), col(name).sum(), col(name).mul(weight).sum()]);
  return numbers.select(pl.len(), ...sums.map((sum, i) => sum.alias(`sum${i}`)));
}

function rowsOf(frame) {
  const cell = ([name, type]) => (type.variant === "Float64" ? col(name) : col(name).cast(DataType.String));
  const rows = frame.select(...Object.entries(frame.schema).map(cell)).rows();
  return rows.map((row) => row.map((value) => (Number.isFinite(value) ? value : String(value))));
}

// As Excerpt.java has it.
function excerpt(frame) {
  const rows = frame.withRowIndex("p").filter(col("p").rem(lit(997).cast(DataType.UInt32)).eq(0));
  return [[String(frame.height)], ...rowsOf(rows)];
}

let result;

// Python would free a frame at once. Node frees it after a collection, between turns of the event loop.
async function release(large) {
  result = undefined;
  if (large) globalThis.gc();
  await setImmediate();
}

function shown(check) {
  if (check === "EXCERPT") return excerpt(job.output ? scanFile(job.output).collectSync() : result);
  return check === "SAMPLE" ? sample(result) : rowsOf(check === "DIGEST" ? digest(result) : result);
}

function single(name, code) {
  const call = compile(code, table(name).columns);
  return () => table(name).select(call);
}

async function answer({ action, query, check, table: name, code }) {
  if (action === "SHOW") return { millis: 0, rows: shown(check) };
  await release(["DIGEST", "SAMPLE", "EXCERPT"].includes(check));
  const plan = code ? single(name, code) : check === "EXCERPT" ? () => table(job.tables[0].name) : queries[query];
  const start = process.hrtime.bigint();
  result = plan(table).collectSync({ engine });
  if (job.output) formatOf(job.output).write(result, job.output);
  return { millis: Number(process.hrtime.bigint() - start) / 1e6, rows: [] };
}

for await (const line of createInterface({ input: process.stdin })) {
  const reply = await answer(JSON.parse(line)).catch((error) => ({ millis: 0, rows: [], failure: error.message }));
  console.log(JSON.stringify(reply));
}
