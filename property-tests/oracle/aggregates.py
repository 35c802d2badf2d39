"""Finds groups, and reduces the values of each."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa
from pyarrow.types import is_boolean, is_decimal, is_floating, is_signed_integer

from oracle.promotion import is_number
from oracle.values import RefusedError, RowsFailedError, bits, by_row, flip_negative, pc


@dataclass(frozen=True)
class Groups:
    """Each row's group, numbered from 0 up to `count`. A group may have no rows."""

    of_row: pa.Array
    count: int

    def reduce(self, function: str, values: pa.Array) -> pa.Array:
        table = pa.table({"group": self.of_row, "value": values})
        found = table.group_by("group", use_threads=False).aggregate([("value", function)])
        places = pc.index_in(pa.arange(0, self.count), found["group"].combine_chunks())
        return found[f"value_{function}"].combine_chunks().take(places)


def normalized(key: pa.Array) -> pa.Array:
    """pyarrow groups floats by their bits."""
    if not is_floating(key.type):
        return key
    zero, nan = pa.scalar(0.0, key.type), pa.scalar(math.nan, key.type)
    return pc.if_else(pc.is_nan(key), nan, pc.add(key, zero))


def by_keys(keys: list[pa.Array]) -> Groups:
    """Numbers the groups in order of first appearance."""
    numbers = pa.repeat(0, len(keys[0]))
    for key in keys:
        pairs = pc.add_checked(pc.multiply_checked(numbers, len(key)), numbered(key))
        numbers = numbered(pairs)
    return Groups(numbers, pc.count_distinct(numbers).as_py())


def numbered(values: pa.Array) -> pa.Array:
    return values.dictionary_encode(null_encoding="encode").indices.cast(pa.int64())


def count(values: pa.Array, groups: Groups) -> pa.Array:
    return groups.reduce("count", values).fill_null(0)


def wide_total(values: pa.Array, groups: Groups) -> pa.Array:
    """pyarrow's sums wrap, so integers and decimals are added in 256 bits."""
    if is_floating(values.type) or is_boolean(values.type):
        return groups.reduce("sum", values)
    if not is_number(values.type):
        raise RefusedError(f"{values.type} does not add up")
    scale = values.type.scale if is_decimal(values.type) else 0
    return groups.reduce("sum", values.cast(pa.decimal256(76, scale)))


def total(values: pa.Array, groups: Groups) -> pa.Array:
    if is_floating(values.type):
        to = pa.float64()
    elif is_decimal(values.type):
        to = pa.decimal128(38, values.type.scale)
    else:
        to = pa.int64() if is_signed_integer(values.type) else pa.uint64()
    try:
        return wide_total(values, groups).cast(to)
    except pa.ArrowInvalid as overflow:
        raise RowsFailedError([]) from overflow


def mean(values: pa.Array, groups: Groups) -> pa.Array:
    """pyarrow rounds each integer to a float first, and gives a decimal for decimals."""
    exact = wide_total(values, groups)
    return by_row(lambda sum_, n: float(sum_ / n), pa.float64(), exact, count(values, groups))


def extreme(function: str, values: pa.Array, groups: Groups) -> pa.Array:
    """Floats are compared as integers, since pyarrow promises no order between the two zeros."""
    if not is_floating(values.type):
        return groups.reduce(function, values)
    numbers = pc.if_else(pc.is_nan(values), None, values)
    found = flip_negative(groups.reduce(function, flip_negative(bits(numbers)))).view(values.type)
    any_value = pc.greater(count(values, groups), 0)
    return pc.if_else(any_value, found.fill_null(math.nan), None)


AGGREGATES: dict[str, Callable[[pa.Array, Groups], pa.Array]] = {
    "sum": total,
    "mean": mean,
    "min": lambda values, groups: extreme("min", values, groups),
    "max": lambda values, groups: extreme("max", values, groups),
    "count": count,
    "len": lambda values, groups: count(values.is_null(), groups),
}
