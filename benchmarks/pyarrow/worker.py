"""Runs single functions on pyarrow. Worker.java describes the protocol, and Sample.java the check."""

import json
import math
import sys
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from functools import cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

STRIDE = 9973
MICROSECOND = timedelta(microseconds=1)
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def load(table: dict[str, Any]) -> dict[str, pa.Array]:
    def read(name: str) -> pa.Array:
        # ListColumn.java describes the lists.
        match name:
            case "words":
                return compute.split_pattern(read("s"), " ")
            case "numbers":
                return compute.split_pattern_regex(read("stamp"), "[- :]").cast(pa.list_(pa.int64()))
        return pq.read_table(table["file"], columns=[name])[name].combine_chunks()

    compute: Any = pc
    return {name: read(name) for name in table["columns"]}


def cell(value: object) -> object:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() | float() | Decimal():
            return float(value) if math.isfinite(value) else json.dumps(value)
        case datetime():
            return cell(value.replace(tzinfo=value.tzinfo or timezone.utc) - EPOCH)
        case date():
            return cell(value - EPOCH.date())
        case timedelta():
            return str(value // MICROSECOND)
        case list():
            return "|".join(map(str, value))
    return value


def sample(result: pa.Array | pa.Scalar) -> list[list[object]]:
    values = pa.array([result]) if isinstance(result, pa.Scalar) else result
    return [[cell(len(values))], *([cell(value)] for value in values[::STRIDE].to_pylist())]


class Worker:
    def __init__(self, job: dict[str, Any]) -> None:
        pa.set_cpu_count(job["threads"])
        tables = {table["name"]: load(table) for table in job["tables"]}
        self.compiled: Callable[[str, str], Callable[[], Any]] = cache(
            lambda table, code: eval(f"lambda: {code}", {"pa": pa, "pc": pc, **tables[table]})
        )
        self.result = None

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["action"] == "SHOW":
            return {"millis": 0, "rows": sample(self.result)}
        call = self.compiled(request["table"], request["code"])
        self.result = None
        start = time.perf_counter()
        for _ in range(request["runs"]):
            self.result = call()
        return {"millis": 1000 * (time.perf_counter() - start) / request["runs"], "rows": []}


def main() -> None:
    worker = Worker(json.loads(sys.argv[1]))
    for line in sys.stdin:
        try:
            reply = worker.answer(json.loads(line))
        except (pa.ArrowException, AttributeError, NameError, TypeError) as error:
            reply = {"millis": 0, "rows": [], "failure": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
