"""Lists and structs. Where pyarrow has no kernel for a whole column, its flat kernels run on each row's list."""

import math
from collections.abc import Callable, Iterable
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


def exploded(lists: pa.Array) -> pa.Array:
    filled = each_list(lists.fill_null([]), lambda values, _: values if len(values) else positions(values, [None]))
    return pc.list_flatten(filled)


def distinct_where(values: pa.Array, others: pa.Array, *, member: bool) -> pa.Array:
    values = unique(values)
    return values.filter(pc.equal(pc.is_in(as_keys(values), value_set=as_keys(others)), member))


def matches(values: pa.Array, value: pa.Array) -> pa.Array:
    return pc.is_in(as_keys(values), value_set=as_keys(value))


def first_index(values: pa.Array, order: str) -> pa.Array:
    return pc.array_sort_indices(values, order=order)[: len(values) - values.null_count].cast(pa.int64())


def one(value: pa.Scalar) -> pa.Array:
    return pa.repeat(value, 1)


def or_null(values: pa.Array, indices: Iterable[int | None]) -> pa.Array:
    return positions(values, [i if i is not None and 0 <= i < len(values) else None for i in indices])


def as_map(lists: pa.Array) -> pa.Array:
    """Maps each value that is not null to its place among those."""
    keys = each_list(lists, lambda values, _: values.drop_null())
    places = each_list(keys, lambda values, _: pa.array(range(len(values)), pa.int64()))
    return pa.MapArray.from_arrays(keys.offsets, keys.values, places.values, mask=lists.is_null())


def look_up(maps: pa.Array, keys: pa.Array, occurrence: str) -> pa.Array:
    to = pa.list_(pa.int64()) if occurrence == "all" else pa.int64()
    found = (
        pc.map_lookup(maps[r : r + 1], key, occurrence)[0].as_py() if key.is_valid else None
        for r, key in enumerate(keys)
    )
    return pa.array(found, to)


def function(call: list[Any], a: pa.Array, b: pa.Array, c: pa.Array) -> pa.Array:
    """`a` holds lists, `b` values of their elements' type, and `c` other lists, none of them null."""
    name, *given = call

    def other(row: int) -> pa.Array:
        return c[row].values

    of_lists: dict[str, Callable[[pa.Array, int], pa.Array]] = {
        "same": lambda values, _: values,
        "sublist": lambda values, _: sublist(values, *given),
        "sort": lambda values, _: in_order(values, *given),
        "unique": lambda values, _: unique(values),
        "reverse": lambda values, _: values[::-1] if len(values) else values,
        "shift": lambda values, _: or_null(values, range(-given[0], len(values) - given[0])),
        "gather": lambda values, _: or_null(values, (i + len(values) if i and i < 0 else i for i in given)),
        "concat": lambda values, row: pa.concat_arrays([values, b[row : row + 1], values]),
        "twice": lambda values, _: pa.concat_arrays([values, values]),
        "without_nulls": lambda values, _: values.drop_null(),
        "places": lambda values, _: pa.array(range(len(values.drop_null())), pa.int64()),
        "countdown": lambda values, _: pa.array(range(len(values), given[0], -2), pa.int64()),
        "repeat": lambda values, row: pa.repeat(b[row], len(values)),
        "union": lambda values, row: unique(pa.concat_arrays([values, other(row)])),
        "intersection": lambda values, row: distinct_where(values, other(row), member=True),
        "difference": lambda values, row: distinct_where(values, other(row), member=False),
        "symmetric_difference": lambda values, row: pa.concat_arrays(
            [distinct_where(values, other(row), member=False), distinct_where(other(row), values, member=False)]
        ),
        "fill": lambda values, row: pc.coalesce(values, b[row]),
        "above": lambda values, row: values.filter(pc.greater(values, b[row])),
        "is_greatest": lambda values, _: pc.equal(values, pc.max(values)),
        "rank": lambda values, _: pc.rank(values.drop_null(), tiebreaker="first").cast(pa.int64()),
        "diff": lambda values, _: pc.pairwise_diff(values.cast(pa.int64())),
    }
    of_values: dict[str, Callable[[pa.Array, int], pa.Array]] = {
        "element": lambda values, _: sublist(values, given[0], 1),
        "extreme": lambda values, _: in_order(values, *given),
        "arg": lambda values, _: first_index(values, *given),
        "reduce": lambda values, _: one(pc.call_function(given[0], [values])),
        "of_valid": lambda values, _: one(pc.call_function(given[0], [values.is_valid()])),
        "count": lambda values, _: one(pc.count(values)),
        "median": lambda values, _: pc.quantile(values, 0.5),
        "n_unique": lambda values, _: pa.array([len(unique(values))]),
        "contains": lambda values, row: matches(b[row : row + 1], values),
        "matches": lambda values, row: pa.array([matches(values, b[row : row + 1]).true_count]),
    }
    match call:
        case ["len", to]:
            return pc.list_value_length(a).cast(to)
        case ["slice", start, stop, step, fixed]:
            return pc.list_slice(a, start, stop, step, return_fixed_size_list=fixed)
        case ["join", separator, ignores_nulls]:
            return pc.binary_join(function(["without_nulls"], a, b, c) if ignores_nulls else a, separator)
        case ["struct", *names]:
            return pc.make_struct(a, b, field_names=names)
        case ["to_struct"]:
            fields = [function(["element", i], a, b, c) for i in range(2)]
            return pa.StructArray.from_arrays(fields, ["x", "y"], mask=a.is_null())
        case ["pairs"]:
            return each_list(a, lambda values, _: pa.FixedSizeListArray.from_arrays(values[: len(values) // 2 * 2], 2))
        case ["lookup", occurrence]:
            return look_up(as_map(a), b, occurrence)
        case ["has_key"]:
            return pc.if_else(pc.and_(a.is_valid(), b.is_valid()), look_up(as_map(a), b, "first").is_valid(), None)
        case ["flatten"]:
            return pc.list_flatten(a)
        case ["parents"]:
            return pc.list_parent_indices(each_list(a, of_lists["same"]))
        case ["explode"]:
            return exploded(a)
    return each_list(a, of_lists[name]) if name in of_lists else each_value(a, of_values[name])


def run(call: list[Any], table: pa.Table) -> pa.Table:
    a, b, c = (column.combine_chunks() for column in table.select(["a", "b", "c"]).columns)
    return pa.table({"out": function(call, a, b, c)})
