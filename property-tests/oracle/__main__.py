"""Answers requests on standard input until it closes.

A request is a JSON command and a body, and a reply is a status and a body. Each part is preceded
by its length in four big-endian bytes. Tables travel as Arrow IPC streams.
"""

import faulthandler
import json
import sys
import traceback
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from oracle import arrays, columns, csv_files, joins, json_files, nested, parquet_files, plans
from oracle.values import RefusedError, RowsFailedError


def read_table(body: bytes) -> pa.Table:
    table = pa.ipc.open_stream(body).read_all()
    table.validate(full=True)
    return table


def write_table(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return sink.getvalue().to_pybytes()


def execute(command: dict[str, Any], body: bytes) -> bytes:
    match command:
        case {"run": plan}:
            return write_table(plans.run(plan, plans.plain(read_table(body))))
        case {"column": text, "by": by}:
            return write_table(columns.run(text, by, plans.plain(read_table(body))))
        case {"column_functions": _}:
            return "\n".join(columns.NAMES).encode()
        case {"join": join}:
            return write_table(joins.pairs(join, plans.plain(read_table(body))))
        case {"exchange": [spelling, values]}:
            return write_table(arrays.exchange(spelling, values, read_table(body)))
        case {"nested": call}:
            return write_table(nested.run(call, read_table(body)))
        case {"read_csv": [options, text]}:
            schema = read_table(body).schema
            return write_table(csv_files.read_csv(options, bytes.fromhex(text), schema))
        case {"write_csv": options}:
            return csv_files.write_csv(options, read_table(body))
        case {"read_json": [behavior, text]}:
            return write_table(json_files.read_json(behavior, bytes.fromhex(text), read_table(body).schema))
        case {"write_json": [seed, array]}:
            return json_files.write_json(read_table(body), seed, array=array)
        case {"rewrite": _}:
            return write_table(read_table(body))
        case {"write_parquet": options}:
            sink = pa.BufferOutputStream()
            pq.write_table(read_table(body), sink, **options)
            return sink.getvalue().to_pybytes()
        case {"rewrite_parquet": _}:
            return parquet_files.rewritten(body)
        case {"read_parquet": _}:
            return write_table(plans.plain(pq.ParquetFile(pa.BufferReader(body)).read()))
    raise ValueError(f"no command {command}")


def answer(command: bytes, body: bytes) -> tuple[bytes, bytes]:
    try:
        return b"done", execute(json.loads(command), body)
    except RefusedError as error:
        return b"refused", str(error).encode()
    except RowsFailedError as error:
        return b"failed", " ".join(map(str, error.rows)).encode()
    except Exception:
        return b"crashed", traceback.format_exc().encode()


def read_part() -> bytes:
    return sys.stdin.buffer.read(int.from_bytes(sys.stdin.buffer.read(4), "big"))


def main() -> None:
    faulthandler.enable()
    while command := read_part():
        for part in answer(command, read_part()):
            sys.stdout.buffer.write(len(part).to_bytes(4, "big") + part)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
