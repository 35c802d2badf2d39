"""The pyarrow side of the file tests.

`generate FOLDER` writes one table in many encodings. `options FOLDER` and `small FILE` write the files of
`parquet_samples`. `compare (FILE STREAM)...` checks that each Arrow IPC stream holds what pyarrow reads from its
file. `statistics FILE` checks a Parquet file's statistics against its rows. Each prints one line for each
difference.
"""

import decimal
import math
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import parquet_samples
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 9000
WORDS = ["", "a", "twelve bytes", "thirteen byte", "naïve café", "日本語", "🏹", "x" * 200]
FLOATS = [0.0, -0.0, math.nan, math.inf, -math.inf, 1.5]
INTEGERS = [pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.uint8(), pa.uint16(), pa.uint32(), pa.uint64()]


def sample() -> pa.Table:
    """Every type, with no nulls, with scattered nulls, and with long runs of nulls and of one value."""
    rng = random.Random(1)

    def between(low: int, high: int) -> Callable[[], int]:
        return lambda: rng.choice([low, high, rng.randint(low, high), rng.randint(0, 9)])

    def decimals(precision: int, scale: int) -> Callable[[], decimal.Decimal]:
        unscaled = between(1 - 10**precision, 10**precision - 1)
        return lambda: decimal.Decimal(f"{unscaled()}E-{scale}")

    makers: dict[pa.DataType, Callable[[], object]] = {
        pa.bool_(): lambda: rng.random() < 0.5,
        pa.float32(): lambda: rng.choice([*FLOATS, rng.random()]),
        pa.float64(): lambda: rng.choice([*FLOATS, rng.random()]),
        pa.string(): lambda: rng.choice(WORDS) + rng.choice(["", str(rng.randrange(500))]),
        pa.dictionary(pa.int32(), pa.string()): lambda: rng.choice(WORDS),
        pa.date32(): between(-700_000, 2_000_000),
        pa.timestamp("ms"): between(-(10**13), 10**13),
        pa.timestamp("us", "Asia/Kolkata"): between(-(10**16), 10**16),
        pa.timestamp("ns", "UTC"): between(-(2**63), 2**63 - 1),
    }
    for integer in INTEGERS:
        low = -(2 ** (integer.bit_width - 1)) if pa.types.is_signed_integer(integer) else 0
        makers[integer] = between(low, low + 2**integer.bit_width - 1)
    for precision, scale in [(2, 1), (9, 2), (15, 2), (18, 0), (19, 4), (38, 10)]:
        makers[pa.decimal128(precision, scale)] = decimals(precision, scale)

    columns: dict[pa.Field, pa.Array] = {}
    for kind, make in makers.items():
        runs: list[object] = []
        while len(runs) < ROWS:
            runs += [rng.choice([None, make()])] * rng.choice([1, 7, 9, 70, 1500])
        shapes = {
            "required": [make() for _ in range(ROWS)],
            "scattered": [make() if rng.random() < 0.7 else None for _ in range(ROWS)],
            "runs": runs[:ROWS],
        }
        for shape, values in shapes.items():
            columns[pa.field(f"c{len(columns)} {shape}", kind, shape != "required")] = pa.array(values, kind)
    return pa.table(list(columns.values()), pa.schema(list(columns)))


def encodings(table: pa.Table, choices: dict[str, str]) -> dict[str, str]:
    """Each column's encoding, chosen by the family of its type."""

    def family(kind: pa.DataType) -> str:
        if pa.types.is_boolean(kind):
            return "bool"
        if pa.types.is_floating(kind):
            return "float"
        if pa.types.is_decimal(kind):
            return "decimal"
        if pa.types.is_dictionary(kind):
            return "dictionary"
        return "text" if pa.types.is_string(kind) else "int"

    return {field.name: choices.get(family(field.type), "PLAIN") for field in table.schema}


def nested(text: pa.Array) -> dict[str, pa.Array]:
    """Lists and structs. Their null rows cover elements and valid fields, and the views overlap in no order."""
    rng = random.Random(2)
    nulls = pa.array([rng.random() < 0.2 for _ in range(ROWS)])
    offsets = sorted(rng.randrange(ROWS) for _ in range(ROWS + 1))
    starts = [rng.randrange(ROWS - 4) for _ in range(ROWS)]
    sizes = [rng.randrange(5) for _ in range(ROWS)]
    reals = pa.array([rng.choice([*FLOATS, None]) for _ in range(ROWS)], pa.float64())
    lists = pa.ListArray.from_arrays(offsets, text.dictionary_encode(), mask=nulls)
    structs = pa.StructArray.from_arrays([reals, lists, text.cast(pa.string_view())], ["a", "b", "c"], mask=nulls)
    return {
        "list": lists,
        "struct": structs,
        "large list": pa.LargeListArray.from_arrays(offsets, structs),
        "list view": pa.ListViewArray.from_arrays(starts, sizes, lists, mask=nulls),
        "large list view": pa.LargeListViewArray.from_arrays(starts, sizes, reals),
    }


def generate(folder: Path) -> None:
    table = sample()
    delta = {"bool": "RLE", "int": "DELTA_BINARY_PACKED", "text": "DELTA_BYTE_ARRAY", "decimal": "DELTA_BYTE_ARRAY"}
    split = dict.fromkeys(["int", "float", "decimal"], "BYTE_STREAM_SPLIT") | {"text": "DELTA_LENGTH_BYTE_ARRAY"}
    variants: dict[str, dict[str, object]] = {
        "plain": {"compression": "none", "use_dictionary": False},
        "snappy": {"compression": "snappy", "write_page_checksum": True},
        "zstd-small-pages": {"compression": "zstd", "data_page_size": 300, "write_batch_size": 131},
        "gzip-fallback": {"compression": "gzip", "dictionary_pagesize_limit": 500, "write_batch_size": 100},
        "lz4-integer-decimals": {"compression": "lz4", "store_decimal_as_integer": True},
        "brotli-no-schema": {"compression": "brotli", "compression_level": 1, "store_schema": False},
        "delta": {"use_dictionary": False, "column_encoding": encodings(table, delta)},
        "split": {"use_dictionary": False, "column_encoding": encodings(table, split)},
    }
    for name, options in variants.items():
        for version in ["1.0", "2.0"]:
            path = folder / f"{name}-{version}.parquet"
            pq.write_table(table, path, row_group_size=5000, data_page_version=version, **options)

    text = table.column(10).combine_chunks()
    arrow_only = {
        "large": text.cast(pa.large_string()),
        "view": text.cast(pa.string_view()),
        "null entry": text.dictionary_encode(null_encoding="encode"),
        "integer entries": table.column(37).combine_chunks().dictionary_encode(),
        **nested(text),
    }
    for name, column in arrow_only.items():
        table = table.append_column(name, column)
    for codec in [None, "lz4", "zstd"]:
        for suffix, writer in {"arrow": pa.ipc.new_file, "arrows": pa.ipc.new_stream}.items():
            options = pa.ipc.IpcWriteOptions(compression=codec)
            with writer(str(folder / f"{codec}.{suffix}"), table.schema, options=options) as out:
                out.write_table(table, max_chunksize=4001)

    # The second dictionary extends the first, and the third replaces it.
    batches = [
        pa.record_batch({"d": pa.DictionaryArray.from_arrays(pa.array([len(words) - 1, None, 0], pa.int8()), words)})
        for words in (["a", "b"], ["a", "b", "c"], ["z"])
    ]
    deltas = pa.ipc.IpcWriteOptions(emit_dictionary_deltas=True)
    with pa.ipc.new_stream(str(folder / "deltas.arrows"), batches[0].schema, options=deltas) as out:
        out.write_table(pa.Table.from_batches(batches))


def parquet_type(kind: pa.DataType) -> pa.DataType:
    """The same type in its plain layout: with no large offsets or views, and with 32-bit indices."""
    if pa.types.is_dictionary(kind):
        return pa.dictionary(pa.int32(), parquet_type(kind.value_type))
    if pa.types.is_map(kind):
        return pa.map_(parquet_type(kind.key_type), parquet_type(kind.item_type))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.list_(parquet_type(kind.value_type))
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(parquet_type(kind.value_type), kind.list_size)
    if pa.types.is_struct(kind):
        return pa.struct([(field.name, parquet_type(field.type)) for field in kind])
    if kind in (pa.large_string(), pa.string_view()):
        return pa.string()
    return pa.binary() if kind in (pa.large_binary(), pa.binary_view()) else kind


def ipc_type(kind: pa.DataType) -> pa.DataType:
    """The same type, with every field in it nullable and the parts of lists and maps under their usual names."""
    lists = {
        pa.ListType: pa.list_,
        pa.LargeListType: pa.large_list,
        pa.ListViewType: pa.list_view,
        pa.LargeListViewType: pa.large_list_view,
    }
    if pa.types.is_dictionary(kind) and pa.types.is_nested(kind.value_type):
        return ipc_type(kind.value_type)
    if pa.types.is_map(kind):
        return pa.map_(ipc_type(kind.key_type), ipc_type(kind.item_type))
    if type(kind) in lists:
        return lists[type(kind)](ipc_type(kind.value_type))
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(ipc_type(kind.value_type), kind.list_size)
    if pa.types.is_struct(kind) or pa.types.is_union(kind):
        fields = [pa.field(field.name, ipc_type(field.type)) for field in kind]
        return pa.struct(fields) if pa.types.is_struct(kind) else pa.union(fields, kind.mode, kind.type_codes)
    return kind


def comparable(column: pa.ChunkedArray, kind: pa.DataType) -> pa.ChunkedArray:
    """The values without their encoding, floats as their bits, and lists and structs as text."""
    values = kind.value_type if pa.types.is_dictionary(kind) else kind
    if pa.types.is_nested(values) or pa.types.is_run_end_encoded(values):
        try:
            return pa.chunked_array([[repr(value) for value in column.to_pylist()]], pa.string())
        except OverflowError:
            # Python has no such timestamp.
            return column.cast(values)
    plain = column if column.type == values else column.cast(values)
    if pa.types.is_floating(values):
        bits = {16: pa.int16(), 32: pa.int32(), 64: pa.int64()}[values.bit_width]
        return pa.chunked_array([chunk.view(bits) for chunk in plain.chunks], bits)
    return plain


def read(path: str) -> pa.Table:
    with Path(path).open("rb") as file:
        magic = file.read(4)
    if magic == b"PAR1":
        file = pq.ParquetFile(path, coerce_int96_timestamp_unit="us", page_checksum_verification=True)
        # It cannot read a nested dictionary from several row groups at once.
        return pa.concat_tables([file.read_row_group(i) for i in range(file.num_row_groups)] or [file.read()])
    table = (pa.ipc.open_file if magic == b"ARRO" else pa.ipc.open_stream)(path).read_all()
    table.validate(full=True)
    return table


def compare(path: str, stream: str) -> Iterator[str]:
    theirs, ours = read(path), read(stream)
    expected_type = parquet_type if path.endswith(".parquet") else ipc_type
    kinds = {field.name: expected_type(field.type) for field in theirs.schema}
    if list(kinds) != ours.column_names or theirs.num_rows != ours.num_rows:
        yield f"{path}: {theirs.num_rows} rows of {list(kinds)}, not {ours.num_rows} of {ours.column_names}"
        return
    for name, kind in kinds.items():
        if ours[name].type != kind:
            yield f"{path}: {name} is {kind}, not {ours[name].type}"
        elif not comparable(theirs[name], kind).equals(comparable(ours[name], kind)):
            yield f"{path}: {name} has other values"


def statistics(path: str) -> Iterator[str]:
    file = pq.ParquetFile(path)
    for group in range(file.num_row_groups):
        for index, column in enumerate(file.read_row_group(group).columns):
            stated = file.metadata.row_group(group).column(index).statistics
            if pa.types.is_temporal(column.type):
                values = column.cast(pa.int32() if column.type == pa.date32() else pa.int64()).to_pylist()
                bounds = (stated.min_raw, stated.max_raw)
            else:
                values = column.to_pylist()
                bounds = (stated.min, stated.max)
            present = [value for value in values if value is not None]
            has_nan = any(isinstance(value, float) and math.isnan(value) for value in present)
            expected = (None, None) if has_nan else (min(present), max(present))
            if stated.null_count != column.null_count or bounds != expected:
                yield f"{path}: column {index} of group {group} has wrong statistics"


def main(command: str, *arguments: str) -> None:
    differences: list[str] = []
    if command == "generate":
        generate(Path(arguments[0]))
    elif command == "options":
        parquet_samples.write_every_option(Path(arguments[0]), 2700)
    elif command == "small":
        parquet_samples.write_small(Path(arguments[0]))
    elif command == "statistics":
        differences += statistics(arguments[0])
    else:
        for path, stream in zip(arguments[::2], arguments[1::2], strict=True):
            differences += compare(path, stream)
    print(*differences, sep="\n", end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
