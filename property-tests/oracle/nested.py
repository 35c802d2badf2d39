"""Lists and structs. Where pyarrow has no kernel for a whole column, its flat kernels run on each row's list."""

import math
from collections.abc import Callable
from typing import Any

import pyarrow as pa

from oracle.values import pc


def positions(values: pa.Array, indices: list[int | None]) -> pa.Array:
    return values.take(pa.array(indices, pa.int64()))


def each_list(lists: pa.Array, rule: Callable[[pa.Array, int], pa.Array]) -> pa.Array:
    """The lists that a rule makes of each row's elements and its number."""
    parts = [rule(row.values, number) if row.is_valid else None for number, row in enumerate(lists)]
    offsets = [0]
    for part in parts:
        offsets.append(offsets[-1] + (0 if part is None else len(part)))
    elements = pa.concat_arrays([rule(lists.values[:0], 0)[:0], *(part for part in parts if part is not None)])
    return pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), elements, mask=lists.is_null())


def each_value(lists: pa.Array, rule: Callable[[pa.Array, int], pa.Array]) -> pa.Array:
    """The first value that a rule gives for each row, or null if it gives none."""
    results = each_list(lists, rule)
    starts = results.offsets.to_pylist()
    return positions(results.values, [at if at < starts[row + 1] else None for row, at in enumerate(starts[:-1])])


def as_keys(values: pa.Array) -> pa.Array:
    if not pa.types.is_floating(values.type):
        return values
    return pc.if_else(pc.is_nan(values), pa.scalar(math.nan, values.type), pc.add(values, pa.scalar(0, values.type)))


def sublist(values: pa.Array, offset: int, length: int) -> pa.Array:
    first = offset + len(values) if offset < 0 else offset
    return positions(values, [at for at in range(first, first + length) if 0 <= at < len(values)])


def in_order(values: pa.Array, order: str, nulls: str = "at_end") -> pa.Array:
    return values.take(pc.array_sort_indices(values, order=order, null_placement=nulls))


def unique(values: pa.Array) -> pa.Array:
    keys = as_keys(values)
    return values.take(pc.index_in(pc.unique(keys), value_set=keys))


def exploded(lists: pa.Array) -> pa.Table:
    filled = each_list(lists.fill_null([]), lambda values, _: values if len(values) else positions(values, [None]))
    return pa.table({"row": pc.list_parent_indices(filled), "out": pc.list_flatten(filled)})


def function(call: list[Any], a: pa.Array, b: pa.Array) -> pa.Array:
    """`a` holds lists, and `b` values of their elements' type."""
    of_lists: dict[str, Callable[[pa.Array, int], pa.Array]] = {
        "sublist": lambda values, _: sublist(values, *call[1:]),
        "sort": lambda values, _: in_order(values, *call[1:]),
        "unique": lambda values, _: unique(values),
        "reverse": lambda values, _: values[::-1] if len(values) else values,
        "concat": lambda values, row: pa.concat_arrays([values, b[row : row + 1], values]),
        "without_nulls": lambda values, _: values.drop_null(),
    }
    of_values: dict[str, Callable[[pa.Array, int], pa.Array]] = {
        "element": lambda values, _: sublist(values, call[1], 1),
        "min": lambda values, _: in_order(values, "ascending"),
        "max": lambda values, _: in_order(values, "descending"),
        "sum": lambda values, _: pa.repeat(pc.sum(values), 1),
        "mean": lambda values, _: pa.repeat(pc.mean(values), 1),
        "contains": lambda values, row: pc.is_in(as_keys(b[row : row + 1]), value_set=as_keys(values)),
    }
    match call:
        case ["len"]:
            return pc.list_value_length(a).cast(pa.int64())
        case ["join", separator, ignores_nulls]:
            return pc.binary_join(function(["without_nulls"], a, b) if ignores_nulls else a, separator)
        case ["struct"]:
            return pc.make_struct(a, b, field_names=["a", "b"])
    return each_list(a, of_lists[call[0]]) if call[0] in of_lists else each_value(a, of_values[call[0]])


def run(call: list[Any], table: pa.Table) -> pa.Table:
    a, b = (column.combine_chunks() for column in table.select(["a", "b"]).columns)
    return exploded(a) if call == ["explode"] else pa.table({"out": function(call, a, b)})
