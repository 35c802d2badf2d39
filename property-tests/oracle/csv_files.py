"""CSV as pyarrow reads and writes it."""

from typing import Any

import pyarrow as pa
from pyarrow import csv


def read_csv(options: dict[str, Any], text: bytes, schema: pa.Schema) -> pa.Table:
    """`options` holds the arguments of pyarrow's three kinds of options. The schema gives types."""
    return csv.read_csv(
        pa.BufferReader(text),
        csv.ReadOptions(**options.get("read", {})),
        csv.ParseOptions(newlines_in_values=True, **options.get("parse", {})),
        csv.ConvertOptions(column_types=schema, **options.get("convert", {})),
    )


def write_csv(options: dict[str, Any], table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    csv.write_csv(table, sink, csv.WriteOptions(**options))
    return sink.getvalue().to_pybytes()
