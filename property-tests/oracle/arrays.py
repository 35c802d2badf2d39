"""Builds an array of any Arrow type from the grammar's spelling of the type and plain JSON values."""

from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

import pyarrow as pa

from oracle.grammar import SECONDS_PER_DAY, TYPES, UNIT_DIGITS, Form, parse, time_type

NAMED = {
    **TYPES,
    "null": pa.null(),
    "f16": pa.float16(),
    "date64": pa.date64(),
    "large_str": pa.large_string(),
    "str_view": pa.string_view(),
    "binary": pa.binary(),
    "large_binary": pa.large_binary(),
    "binary_view": pa.binary_view(),
}
DECIMALS = {
    "decimal": pa.decimal128,
    "decimal32": pa.decimal32,
    "decimal64": pa.decimal64,
    "decimal256": pa.decimal256,
}
# JSON, or one of the scalars of pyarrow.
Value = Any
Values = list[Value]


def flat_type(form: Form) -> pa.DataType:
    match form:
        case [kind, precision, scale] if kind in DECIMALS:
            return DECIMALS[kind](int(precision), int(scale))
        case ["timestamp", unit, *zone]:
            return pa.timestamp(unit, zone[0][0] if zone else None)
        case ["time", unit]:
            return time_type(unit)
        case ["duration", unit]:
            return pa.duration(unit)
        case ["fixed_binary", width]:
            return pa.binary(int(width))
    return NAMED[form]


def flat_value(value: Value, kind: pa.DataType) -> Value:
    if pa.types.is_interval(kind):
        return pa.MonthDayNano(value)
    if pa.types.is_date(kind):
        return int(value) * (1000 * SECONDS_PER_DAY if pa.types.is_date64(kind) else 1)
    if pa.types.is_temporal(kind):
        return int(Fraction(value) * 10 ** UNIT_DIGITS[kind.unit])
    if pa.types.is_decimal(kind):
        return Decimal(value)
    if pa.types.is_floating(kind):
        return float(value)
    if pa.types.is_integer(kind):
        return int(value)
    return bytes.fromhex(value) if "binary" in str(kind) else value


def metadata(form: Form) -> dict[str, str]:
    match form:
        case ["extension", (name,), (text,), storage]:
            return {"ARROW:extension:name": name, "ARROW:extension:metadata": text, **metadata(storage)}
        case ["enum", *names]:
            return {"_PL_ENUM_VALUES2": "".join(f"{len(name.encode())};{name}" for (name,) in names)}
    return {}


def column(name: str, form: Form, values: Values) -> tuple[pa.Field, pa.Array]:
    array = build(form, values)
    return pa.field(name, array.type, metadata=metadata(form) or None), array


def validity(values: Values) -> pa.Buffer:
    return pa.array([value is not None for value in values], pa.bool_()).buffers()[1]


def integers(values: list[int], kind: pa.DataType) -> pa.Buffer:
    return pa.array(values, kind).buffers()[1]


def lists(kind: str, element: Form, values: Values) -> pa.Array:
    """Views lie in the reverse of their rows' order."""
    views = kind.endswith("view")
    rows = [row or [] for row in (values[::-1] if views else values)]
    field, child = column("item", element, [value for row in rows for value in row])
    width = pa.int64() if kind.startswith("large") else pa.int32()
    offsets = list(accumulate(map(len, rows), initial=0))
    parts = [offsets[:-1][::-1], [len(row) for row in rows[::-1]]] if views else [offsets]
    make = {"list": pa.list_, "large_list": pa.large_list, "list_view": pa.list_view}.get(kind, pa.large_list_view)
    buffers = [validity(values), *(integers(part, width) for part in parts)]
    return pa.Array.from_buffers(make(field), len(values), buffers, children=[child])


def maps(key: Form, value: Form, values: Values) -> pa.Array:
    entries = [entry for row in values for entry in row or []]
    key_field, keys = column("key", key, [entry[0] for entry in entries])
    value_field, items = column("value", value, [entry[1] for entry in entries])
    fields = [key_field.with_nullable(False), value_field]
    offsets = integers(list(accumulate((len(row or []) for row in values), initial=0)), pa.int32())
    child = pa.StructArray.from_arrays([keys, items], fields=fields)
    return pa.Array.from_buffers(pa.map_(*fields), len(values), [validity(values), offsets], children=[child])


def structs(members: list[Form], values: Values) -> pa.Array:
    fields, children = zip(
        *(
            column(name, form, [row and row[at] for row in values])
            for at, ((name,), form) in enumerate(zip(members[::2], members[1::2], strict=True))
        ),
        strict=True,
    )
    return pa.Array.from_buffers(pa.struct(fields), len(values), [validity(values)], children=list(children))


def unions(mode: str, members: list[Form], values: Values) -> pa.Array:
    """A null is one of the last variant."""
    names = [name for (name,) in members[::3]]
    codes = [int(code) for code in members[1::3]]
    rows = [row or [names[-1], None] for row in values]
    fields, children = zip(
        *(
            column(name, form, [v if n == name else None for n, v in rows if mode == "sparse" or n == name])
            for name, form in zip(names, members[2::3], strict=True)
        ),
        strict=True,
    )
    chosen = [name for name, _ in rows]
    buffers = [None, integers([codes[names.index(name)] for name in chosen], pa.int8())]
    if mode == "dense":
        buffers.append(integers([chosen[:row].count(name) for row, name in enumerate(chosen)], pa.int32()))
    return pa.Array.from_buffers(pa.union(list(fields), mode, codes), len(values), buffers, children=list(children))


def coded(entries: Values, form: Form, indices: pa.DataType, values: Values, ordered: bool) -> pa.Array:
    codes = pa.array([None if value is None else entries.index(value) for value in values], indices)
    return pa.DictionaryArray.from_arrays(codes, build(form, entries), ordered=ordered)


def build(form: Form, values: Values) -> pa.Array:
    match form:
        case ["extension", _, _, storage]:
            return build(storage, values)
        case ["enum", *names]:
            indices = pa.uint8() if len(names) < 256 else pa.uint16()
            return coded([name for (name,) in reversed(names)], "str", indices, values, ordered=True)
        case ["dictionary", entry, *indices]:
            entries = list({repr(value): value for value in values if value is not None}.values())
            return coded(entries, entry, TYPES[indices[0] if indices else "i32"], values, ordered=False)
        case ["run_end", value, ends]:
            runs = [list(run) for _, run in groupby(values)]
            run_ends = pa.array(list(accumulate(map(len, runs))), TYPES[ends])
            return pa.RunEndEncodedArray.from_arrays(run_ends, build(value, [run[0] for run in runs]))
        case ["list" | "large_list" | "list_view" | "large_list_view" as kind, element]:
            return lists(kind, element, values)
        case ["fixed_list", element, size]:
            field, child = column("item", element, [value for row in values for value in row or [None] * int(size)])
            return pa.Array.from_buffers(pa.list_(field, int(size)), len(values), [validity(values)], children=[child])
        case ["map", key, value]:
            return maps(key, value, values)
        case ["struct", *members]:
            return structs(members, values)
        case ["sparse_union" | "dense_union" as kind, *members]:
            return unions(kind.removesuffix("_union"), members, values)
    kind = flat_type(form)
    return pa.array([None if value is None else flat_value(value, kind) for value in values], kind)


def contents(scalar: Value) -> Value:
    """What a value is, whatever its encoding."""
    if scalar is None or not scalar.is_valid:
        return None
    if isinstance(scalar, pa.DictionaryScalar | pa.RunEndEncodedScalar):
        return contents(scalar.value)
    if isinstance(scalar, pa.UnionScalar):
        value = contents(scalar.value)
        return None if value is None else (scalar.type_code, value)
    if isinstance(scalar, pa.StructScalar):
        return [contents(scalar[at]) for at in range(len(scalar))]
    if isinstance(scalar, pa.ListScalar):
        # pyarrow's scalars ignore the offset of a sliced sparse union, so it is given a copy.
        elements = pa.concat_arrays([scalar.values]) if "sparse_union" in str(scalar.type) else scalar.values
        return [contents(element) for element in elements]
    return repr(scalar.value if pa.types.is_temporal(scalar.type) else scalar.as_py())


def exchange(spelling: str, values: Values, theirs: pa.Table) -> pa.Table:
    """Checks that a table's one column has this type and these values, and gives pyarrow's own."""
    field, array = column(theirs.column_names[0], parse(spelling), values)
    array.validate(full=True)
    assert theirs.field(0).equals(field, check_metadata=True), f"{theirs.field(0)} is not {field}"
    assert [contents(value) for value in theirs.column(0)] == [contents(value) for value in array], spelling
    middle = len(array) // 3
    return pa.Table.from_arrays([pa.chunked_array([array[:middle], array[middle:]])], schema=pa.schema([field]))
