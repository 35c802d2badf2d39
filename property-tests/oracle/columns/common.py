"""What the references of whole columns share."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa

from oracle import aggregates
from oracle.aggregates import Groups
from oracle.values import pc

Table = dict[str, Callable[..., Any]]


def codes(values: pa.Array) -> pa.Array:
    """Numbers the distinct keys, null among them, by first appearance."""
    return aggregates.numbered(aggregates.normalized(values))


def split(keys: pa.Array) -> list[pa.Array]:
    """The rows of each distinct key."""
    numbers = codes(keys)
    return Groups(numbers, pc.count_distinct(numbers).as_py()).split(places(keys))


def places(values: pa.Array) -> pa.Array:
    return pa.arange(0, len(values))


def pick(values: pa.Array, rows: list[int | None]) -> pa.Array:
    return values.take(pa.array(rows, pa.int64()))


def real(values: pa.Array) -> pa.Array:
    return pa.array([None if value is None else float(value) for value in values.to_pylist()], pa.float64())


def ticks(values: pa.Array) -> list[Any]:
    """Numbers as they are, and times as their counts."""
    if pa.types.is_temporal(values.type):
        values = values.view(pa.type_for_alias(f"int{values.type.bit_width}"))
    return values.to_pylist()


def of_windows(function: str, values: pa.Array, windows: list[list[int]], **options: object) -> pa.Array:
    """An aggregate of each list of rows."""
    groups = Groups(pa.array([i for i, rows in enumerate(windows) for _ in rows], pa.int64()), len(windows))
    return aggregates.AGGREGATES[function](pick(values, [row for rows in windows for row in rows]), groups, **options)


def whole(function: str, values: pa.Array, **options: object) -> pa.Scalar:
    return of_windows(function, values, [list(range(len(values)))], **options)[0]


def only_where(condition: pa.Array, values: pa.Array) -> pa.Array:
    return values.take(pc.if_else(condition, places(values), None))
