// Lints the Python files named, and checks their formatting. With --format, it formats them first.
const fs = require("node:fs");
const { PositionEncoding, Workspace } = require("@astral-sh/ruff-wasm-nodejs");
const toml = require("smol-toml");

const settings = toml.parse(fs.readFileSync("ruff.toml", "utf8"));
const ruff = new Workspace(settings, PositionEncoding.Utf16);
const formats = process.argv.includes("--format");

function report(problem) {
  console.error(problem);
  process.exitCode = 1;
}

for (const file of process.argv.slice(formats ? 3 : 2)) {
  if (formats) {
    fs.writeFileSync(file, ruff.format(fs.readFileSync(file, "utf8")));
  }
  const source = fs.readFileSync(file, "utf8");
  for (const { code, message, start_location: at } of ruff.check(source)) {
    report(`${file}:${at.row}:${at.column}: ${code} ${message}`);
  }
  if (ruff.format(source) !== source) {
    report(`${file}: not formatted; run property-tests/lint --format`);
  }
}
