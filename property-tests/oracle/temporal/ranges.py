"""Ranges, by taking one step after another."""

from functools import cache
from itertools import accumulate, count, takewhile

import pyarrow as pa
from pyarrow.types import is_date

from oracle import casts, signatures
from oracle.function import Function
from oracle.promotion import common
from oracle.signatures import Operand, Rule
from oracle.temporal import moves
from oracle.temporal.clock import Moment, pack, unpack
from oracle.values import RefusedError, Value


def ranges(starts: pa.Array, ends: pa.Array, interval: str, closed: str) -> pa.Array:
    step = moves.Duration.parse(interval, starts.type)
    if step.months + step.weeks + step.days + step.nanos <= 0:
        raise RefusedError(f"{interval} is not positive")

    @cache
    def between(start: Moment, end: Moment) -> list[int]:
        steps = count(0 if closed in {"left", "both"} else 1)
        values = (moves.moved(start, n * step.months, n * (7 * step.weeks + step.days)) + n * step.nanos for n in steps)
        return list(takewhile(lambda value: value < end.nanos + (closed in {"right", "both"}), values))

    rows = [start and end and between(start, end) for start, end in zip(unpack(starts), unpack(ends), strict=True)]
    offsets = pa.array([0, *accumulate(len(row or []) for row in rows)], pa.int32())
    values = pack([value for row in rows for value in row or []], starts.type)
    return pa.ListArray.from_arrays(offsets, values, mask=pa.array([row is None for row in rows], pa.bool_()))


def function(ends: Rule, to: pa.DataType | None = None) -> Function:
    """The ends meet in `to`, or else in their common type. Dates that are left over stand for timestamps."""

    def rule(operands: list[Operand], rows: int) -> list[Value]:
        values = ends(operands, rows)
        return signatures.promoted(values, to or common(signatures.types_of(values)))

    def kernel(*arrays: pa.Array, interval: str, closed: str) -> pa.Array:
        if to is None and is_date(arrays[0].type):
            unit = "ns" if moves.Duration.parse(interval, pa.timestamp("ns")).nanos % 1000 else "us"
            arrays = tuple(casts.cast(array, pa.timestamp(unit)) for array in arrays)
        return ranges(*arrays, interval=interval, closed=closed)

    return Function(rule, kernel, options=("interval", "closed"))
