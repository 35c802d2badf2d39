"""Between temporal values, their fields, their counts and their zones."""

import itertools

import pyarrow as pa
from pyarrow.types import is_date, is_duration, is_time

from oracle.grammar import time_type
from oracle.temporal.clock import (
    DAY,
    SECOND,
    SYMBOLS,
    UNITS,
    Moment,
    Zone,
    each,
    pack,
    toward_zero,
    unpack,
    wall_time,
    zone_name,
)
from oracle.values import RefusedError, by_row


def with_unit(of: pa.DataType, unit: str) -> pa.DataType:
    return time_type(unit) if is_time(of) else pa.duration(unit) if is_duration(of) else pa.timestamp(unit, of.tz)


def cast_time_unit(times: pa.Array, unit: str) -> pa.Array:
    size = UNITS[unit]
    to = with_unit(times.type, SYMBOLS[unit])
    return each(lambda at: toward_zero(at.nanos, size) * size if is_duration(to) else at.nanos, to, times)


def from_epoch(numbers: pa.Array, unit: str) -> pa.Array:
    to = pa.date32() if unit == "day" else pa.timestamp({"nanosecond": "ns", "millisecond": "ms"}.get(unit, "us"))
    return each(lambda count: count * UNITS[unit], to, numbers)


def make_duration(numbers: pa.Array, unit: str) -> pa.Array:
    return each(lambda count: count * UNITS[unit], pa.duration("ns" if unit == "nanosecond" else "us"), numbers)


def total(durations: pa.Array, unit: str, fractional: bool) -> pa.Array:
    if fractional:
        return each(lambda length: length.nanos / UNITS[unit], pa.float64(), durations)
    return each(lambda length: toward_zero(length.nanos, UNITS[unit]), pa.int64(), durations)


def from_fields(year: int, *fields: int) -> int:
    if not -(2**31) <= year < 2**31:
        raise ArithmeticError
    return wall_time(year, *fields)


def make_interval(*fields: pa.Array) -> pa.Array:
    return by_row(lambda *row: pa.MonthDayNano(row), pa.month_day_nano_interval(), *fields)


def combine(dates: pa.Array, times: pa.Array, unit: str) -> pa.Array:
    to = pa.timestamp(SYMBOLS[unit], zone_name(dates.type))
    return each(lambda at, time: at.zone.resolve(at.wall - at.wall % DAY + time.nanos), to, dates, times)


def replace(times: pa.Array, *fields: pa.Array, ambiguous: str) -> pa.Array:
    def rule(at: Moment, *given: int | None) -> int | None:
        own = [at.year, *at.time.timetuple()[1:6], 0]
        wall = from_fields(*(old if new is None else new for old, new in zip(own, given, strict=True)))
        return at.zone.resolve(wall + (at.wall % SECOND if given[-1] is None else 0), ambiguous)

    return pack([row[0] and rule(*row) for row in zip(*map(unpack, (times, *fields)), strict=True)], times.type)


def check_replaced(of: pa.DataType, time_fields: list[object]) -> None:
    if is_date(of) and any(field is not None for field in time_fields):
        raise RefusedError("a date has no time of day")


def assume_timezone(times: pa.Array, timezone: str, **choices: str) -> pa.Array:
    return each(lambda at: Zone(timezone).resolve(at.nanos, **choices), pa.timestamp(times.type.unit, timezone), times)


def to_timezone(times: pa.Array, timezone: str) -> pa.Array:
    return times.cast(pa.timestamp(times.type.unit, timezone or None))


def saving(at: Moment) -> int:
    """Python knows whether there is any, but guesses how much. So standard time is sought on both sides."""
    sides = [itertools.count(at.nanos, step) for step in (-30 * DAY, 30 * DAY)]
    standard = [next(instant for instant in side if not at.zone.shows(instant).dst()) for side in sides]
    return min((at.offset - at.zone.offset(instant) for instant in standard), key=lambda size: (size <= 0, size))
