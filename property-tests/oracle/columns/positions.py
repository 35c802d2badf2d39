"""The functions that drop, add, reorder or rank values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pyarrow as pa

from oracle.columns.common import Table, codes, only_where, pick, places
from oracle.plans import sortable
from oracle.values import Option, pc


@dataclass(frozen=True)
class Key:
    values: pa.Array
    descending: bool = False
    nulls_first: bool = False
    float_order: str = "ieee"

    @property
    def direction(self) -> str:
        return "descending" if self.descending else "ascending"

    @property
    def null_placement(self) -> str:
        return "at_start" if self.nulls_first else "at_end"

    @property
    def sortable(self) -> pa.Array:
        return sortable(self.values, self.float_order)


def ordering(key: Key) -> pa.Array:
    return pc.array_sort_indices(key.sortable, key.direction, null_placement=key.null_placement).cast(pa.int64())


def partition_nth(values: pa.Array, *, n: int, **order: Option) -> pa.Array:
    """pyarrow promises only the sets on each side, which are those of a sort."""
    rows = ordering(Key(values, **order))
    return pa.concat_arrays([rows[:n].sort(), rows[n : n + 1], rows[n + 1 :].sort()])


def ranked(kernel: Callable[..., pa.Array], key: Key, **options: object) -> pa.Array:
    return kernel(key.sortable, key.direction, null_placement=key.null_placement, **options)


def rank(key: Key, *, method: str, skip_nulls: bool = False) -> pa.Array:
    if skip_nulls:
        nulls_last = Key(key.values, key.descending, float_order=key.float_order)
        return only_where(key.values.is_valid(), rank(nulls_last, method=method))
    if method == "average":
        return pc.divide(pc.add(rank(key, method="min"), rank(key, method="max")), 2.0)
    return ranked(pc.rank, key, tiebreaker={"ordinal": "first"}.get(method, method)).cast(pa.uint32())


def rank_normal(key: Key, *, float32: bool) -> pa.Array:
    return ranked(pc.rank_normal, key).cast(pa.float32() if float32 else pa.float64())


def percent_rank(key: Key) -> pa.Array:
    return pc.divide(pc.subtract(rank(key, method="min"), 1), max(len(key.values) - 1.0, 1.0))


def gather(values: pa.Array, indices: pa.Array | pa.Scalar, *, null_on_oob: bool) -> pa.Array:
    size = len(values)
    given = [indices.as_py()] if isinstance(indices, pa.Scalar) else indices.to_pylist()
    kept = [None if i is None or (null_on_oob and not -size <= i < size) else i for i in given]
    return pick(values, [i + size if i is not None and -size <= i < 0 else i for i in kept])


def inverse_permutation(indices: pa.Array, *, max_index: int) -> pa.Array:
    return pc.inverse_permutation(indices.cast(pa.int64()), max_index=max_index).cast(pa.int32())


def replace_with_mask(values: pa.Array, mask: pa.Array, replacements: pa.Array) -> pa.Array:
    """pyarrow replaces row numbers, since its kernel does not take every type."""
    rows = pc.replace_with_mask(places(values), mask, pc.add(places(replacements), len(values)))
    return pa.concat_arrays([values, replacements]).take(rows)


def sliced(values: pa.Array, *, offset: int, length: int) -> pa.Array:
    start = offset + len(values) if offset < 0 else offset
    return values[max(start, 0) : max(start + length, 0)]


def explode(lists: pa.Array) -> pa.Array:
    parts = [own.values if own.is_valid and len(own) else pa.nulls(1, lists.type.value_type) for own in lists]
    return pa.concat_arrays([pa.nulls(0, lists.type.value_type), *parts])


def repeat(value: pa.Scalar, count: int) -> pa.Array:
    return pa.repeat(value, 1).take(pa.repeat(0, max(count, 0)))


def int_range(start: pa.Scalar, end: pa.Scalar, *, step: int) -> pa.Array:
    return pa.array(range(start.as_py(), end.as_py(), step) if start.is_valid and end.is_valid else [], pa.int64())


FUNCTIONS: Table = {
    "order_by": Key,
    "filter": lambda values, mask, emit_null: pc.filter(values, mask, "emit_null" if emit_null else "drop"),
    "drop_nulls": pc.drop_null,
    "drop_nans": lambda values: values.filter(pc.invert(pc.is_nan(values)).fill_null(True)),
    "reverse": lambda values: values[::-1],
    "sort": lambda values, **order: values.take(ordering(Key(values, **order))),
    "sort_by": lambda values, key: values.take(ordering(key)),
    "slice": sliced,
    "gather": gather,
    "take": pc.take,
    "gather_every": lambda values, n, offset: pick(values, list(range(offset, len(values), n))),
    "scatter": lambda values, indices, max_index: pc.scatter(values, indices.cast(pa.int64()), max_index=max_index),
    "inverse_permutation": inverse_permutation,
    "replace_with_mask": replace_with_mask,
    "arg_sort": lambda values, **order: ordering(Key(values, **order)),
    "partition_nth": partition_nth,
    "arg_unique": lambda values: pc.index_in(codes(values).unique(), codes(values)).cast(pa.int64()),
    "arg_true": lambda flags: pc.indices_nonzero(flags).cast(pa.int64()),
    "indices_nonzero": pc.indices_nonzero,
    "int_range": int_range,
    "repeat": lambda value, count: repeat(value, count.as_py() or 0),
    "append": lambda values, more: pa.concat_arrays([values, more]),
    "extend_constant": lambda values, value, n: pa.concat_arrays([values, repeat(value, n)]),
    "explode": explode,
    "list_flatten": pc.list_flatten,
    "list_parent_indices": pc.list_parent_indices,
    "row_number": lambda values: pc.add(places(values), 1).cast(pa.uint32()),
    "rank": rank,
    "percent_rank": percent_rank,
    "cume_dist": lambda key: pc.divide(rank(key, method="max"), float(len(key.values))),
    "rank_quantile": partial(ranked, pc.rank_quantile),
    "rank_normal": rank_normal,
}
