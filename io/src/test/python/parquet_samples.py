"""Parquet files that pyarrow writes: every type under each of its writer options."""

import decimal
import random
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

WORDS = ["", "a", "twelve bytes", "thirteen byte", "naïve café", "🏹"]

FLAT = [
    pa.null(),
    pa.bool_(),
    pa.float16(),
    pa.binary(),
    pa.large_binary(),
    pa.binary_view(),
    pa.binary(3),
    pa.large_string(),
    pa.string_view(),
    pa.dictionary(pa.int8(), pa.binary()),
    pa.dictionary(pa.int32(), pa.int64()),
    pa.date64(),
    pa.time32("s"),
    pa.time32("ms"),
    pa.time64("us"),
    pa.time64("ns"),
    pa.timestamp("s", "Asia/Kolkata"),
    pa.timestamp("ns"),
    pa.duration("s"),
    pa.duration("ns"),
    pa.decimal32(7, 2),
    pa.decimal64(17, 3),
    pa.decimal256(30, 4),
    pa.decimal256(40, 4),
    pa.decimal256(76, 10),
    pa.uuid(),
    pa.json_(),
    pa.bool8(),
]

POINT = pa.struct([("x", pa.float64()), pa.field("y", pa.int16(), nullable=False), ("name", pa.string())])

NESTED = [
    pa.list_(pa.int64()),
    pa.list_(pa.null()),
    pa.list_(pa.bool_()),
    pa.list_(pa.field("item", pa.decimal128(30, 2), nullable=False)),
    pa.large_list(pa.list_(pa.list_(pa.string()))),
    pa.list_(pa.decimal256(50, 0)),
    pa.list_(pa.timestamp("us", "Europe/Berlin")),
    pa.list_(pa.dictionary(pa.int32(), pa.string())),
    pa.list_(POINT),
    POINT,
    pa.struct([("at", POINT), ("tags", pa.list_(pa.binary())), ("wait", pa.duration("ms"))]),
    pa.map_(pa.string(), pa.list_(POINT)),
    pa.map_(pa.int32(), pa.map_(pa.binary(2), pa.float16())),
]


def maker(kind: pa.DataType, rng: random.Random) -> Callable[[], object]:
    """Draws values of a type that are not null."""
    if isinstance(kind, pa.BaseExtensionType):
        return maker(kind.storage_type, rng)
    if pa.types.is_dictionary(kind):
        entries = [maker(kind.value_type, rng)() for _ in range(9)]
        return lambda: rng.choice(entries)
    if pa.types.is_map(kind):
        key, item = maker(kind.key_type, rng), field_maker(kind.item_field, rng)
        return lambda: list({key(): item() for _ in range(rng.randrange(3))}.items())
    if pa.types.is_struct(kind):
        fields = {field.name: field_maker(field, rng) for field in kind}
        return lambda: {name: make() for name, make in fields.items()}
    if pa.types.is_nested(kind):
        element = field_maker(kind.value_field, rng)
        size = kind.list_size if pa.types.is_fixed_size_list(kind) else None
        return lambda: [element() for _ in range(size or rng.randrange(4))]
    if pa.types.is_decimal(kind):
        limit = 10**kind.precision - 1
        return lambda: decimal.Decimal(f"{rng.choice([limit, -limit, -1, rng.randint(-limit, limit)])}E-{kind.scale}")
    if pa.types.is_fixed_size_binary(kind):
        return lambda: rng.randbytes(kind.byte_width)
    if kind in (pa.binary(), pa.large_binary(), pa.binary_view()):
        return lambda: rng.randbytes(rng.choice([0, 1, 12, 13, 30]))
    if kind in (pa.string(), pa.large_string(), pa.string_view()):
        return lambda: rng.choice(WORDS) + rng.choice(["", str(rng.randrange(500))])
    if pa.types.is_floating(kind):
        return lambda: rng.choice([-0.0, float("inf"), rng.randrange(-999, 999) / 8])
    if pa.types.is_null(kind) or pa.types.is_boolean(kind):
        return lambda: None if pa.types.is_null(kind) else rng.random() < 0.5
    if kind == pa.date64():
        return lambda: rng.randrange(-9999, 9999) * 86_400_000
    low, high = (0, 86_400) if pa.types.is_time(kind) else (-128, 128) if kind.bit_width < 64 else (-(10**9), 10**9)
    return lambda: rng.randrange(low, high)


def field_maker(field: pa.Field, rng: random.Random) -> Callable[[], object]:
    make = maker(field.type, rng)
    return lambda: None if field.nullable and rng.random() < 0.15 else make()


def table_of(fields: list[pa.Field], rows: int) -> pa.Table:
    rng = random.Random(3)
    columns = []
    for field in fields:
        make = field_maker(field, rng)
        storage = field.type.storage_type if isinstance(field.type, pa.BaseExtensionType) else field.type
        values = pa.array([make() for _ in range(rows)], storage)
        columns.append(values if storage == field.type else values.cast(field.type))
    return pa.table(columns, pa.schema(fields))


def every_type(rows: int) -> pa.Table:
    fields = [pa.field(f"c{i}", kind) for i, kind in enumerate(FLAT + NESTED)]
    # pyarrow cannot read back a fixed list that is null.
    required = [pa.list_(pa.float32(), 3), pa.list_(POINT), POINT, pa.binary(5)]
    return table_of(fields + [pa.field(f"r{i}", kind, nullable=False) for i, kind in enumerate(required)], rows)


def encodings(table: pa.Table, choices: dict[str, str]) -> dict[str, object]:
    """The options that encode each leaf as `choices` says for its physical type."""
    sink = pa.BufferOutputStream()
    pq.write_table(table.slice(0, 0), sink)
    leaves = pq.ParquetFile(sink.getvalue()).schema
    chosen = {leaf.path: choices[leaf.physical_type] for leaf in leaves if leaf.physical_type in choices}
    # With the Arrow schema, pyarrow would fail to read these encodings into dictionaries.
    return {"use_dictionary": False, "column_encoding": chosen, "store_schema": False}


def write_every_option(folder: Path, rows: int) -> None:
    table = every_type(rows)
    integers = ["INT32", "INT64"]
    delta = dict.fromkeys(integers, "DELTA_BINARY_PACKED") | {"BOOLEAN": "RLE"}
    delta |= dict.fromkeys(["BYTE_ARRAY", "FIXED_LEN_BYTE_ARRAY"], "DELTA_BYTE_ARRAY")
    split = dict.fromkeys([*integers, "FLOAT", "DOUBLE", "FIXED_LEN_BYTE_ARRAY"], "BYTE_STREAM_SPLIT")
    split |= {"BYTE_ARRAY": "DELTA_LENGTH_BYTE_ARRAY"}
    small = {"data_page_size": 200, "write_batch_size": 37}
    second = {"data_page_version": "2.0"}
    variants: dict[str, dict[str, object]] = {
        "defaults": {},
        "plain": {"compression": "none", "use_dictionary": False, "write_statistics": False, **small},
        "indexed": {"compression": "zstd", "write_page_index": True, "max_rows_per_page": 300, **second},
        "fallback": {"compression": "lz4", "dictionary_pagesize_limit": 400, "write_page_checksum": True, **small},
        "delta": {"compression": "gzip", "write_page_index": True, **encodings(table, delta), **small},
        "split": {"store_decimal_as_integer": True, **encodings(table, split), **second},
        "no-schema": {"compression": "brotli", "compression_level": 1, "store_schema": False},
        "spark": {"flavor": "spark", "use_compliant_nested_type": False, "write_time_adjusted_to_utc": True},
        "old": {"version": "1.0", "coerce_timestamps": "ms", "allow_truncated_timestamps": True},
    }
    for name, options in variants.items():
        pq.write_table(table, folder / f"{name}.parquet", row_group_size=rows * 4 // 5, **options)
    pq.write_table(table.slice(0, 0), folder / "empty.parquet")

    # Each of these rows is longer than a batch and than a page.
    long = pa.array([[[i, None, row] for i in range(size)] for row, size in enumerate([3000, 0, 1, 5000, 2048])])
    pq.write_table(pa.table({"long": long}), folder / "long.parquet", **small)


def write_small(path: Path) -> None:
    """A few nested rows in several indexed pages, with nothing between damage and the decoders."""
    table = table_of([pa.field(f"c{i}", kind) for i, kind in enumerate([*NESTED[-3:], pa.uuid()])], 40)
    pq.write_table(table, path, compression="none", max_rows_per_page=25, write_page_index=True, store_schema=False)
