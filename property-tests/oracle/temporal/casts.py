"""Casts with a temporal type on either side."""

import pyarrow as pa
from pyarrow.types import is_date, is_duration, is_integer, is_interval, is_string, is_time, is_timestamp

from oracle.temporal import text
from oracle.temporal.clock import DAY, Moment, counts, each, tick, toward_zero
from oracle.values import by_row


def exists(source: pa.DataType, to: pa.DataType) -> bool:
    if is_interval(source) or is_interval(to):
        return source == to
    if is_integer(source) or is_integer(to) or is_string(to):
        return True
    if is_string(source) or is_timestamp(source):
        return is_date(to) or is_timestamp(to) or is_time(to)
    if is_date(source):
        return is_date(to) or is_timestamp(to)
    return (is_time(source) or is_duration(source)) and (is_time(to) or is_duration(to))


def cast(array: pa.Array, to: pa.DataType, allowed: frozenset[str]) -> pa.Array:
    truncates = "allow_time_truncate" in allowed
    if is_integer(array.type):
        return each(lambda count: count * tick(to), to, array)
    if is_integer(to):
        return counts(array).cast(to, safe="allow_int_overflow" not in allowed)
    if is_string(array.type):
        return text.from_string(array, to, truncates=truncates)
    if is_string(to):
        return text.to_string(array)
    return convert(array, to, truncates=truncates, wraps="allow_time_overflow" in allowed)


def convert(times: pa.Array, to: pa.DataType, *, truncates: bool, wraps: bool) -> pa.Array:
    """A timestamp's date and time are those of its wall clock, and narrowing it rounds down."""
    size = tick(to)

    def rule(at: Moment) -> int:
        nanos = at.wall if is_date(to) else at.wall % DAY if is_time(to) and not is_duration(times.type) else at.nanos
        if (nanos % size and not truncates and not is_date(to)) or (is_time(to) and not 0 <= nanos < DAY):
            raise ArithmeticError
        return toward_zero(nanos, size) * size if is_duration(to) else nanos

    if wraps and to.bit_width == 64 and not is_time(to) and size < tick(times.type):
        factor = tick(times.type) // size
        return by_row(lambda count: (count * factor + 2**63) % 2**64 - 2**63, pa.int64(), counts(times)).view(to)
    return each(rule, to, times)
