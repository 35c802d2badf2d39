"""Fields and differences: pyarrow's own, on wall times that are moved by whole cycles into the years that it has."""

from collections.abc import Callable
from functools import partial

import pyarrow as pa
from pyarrow.types import is_time, is_timestamp

from oracle.kernels import Kernel
from oracle.temporal.clock import CYCLE, DAY, SECOND, UNITS, Moment, counts, each, unpack
from oracle.temporal.rules import is_zoned
from oracle.values import RefusedError, by_row, pc

SECONDS = pa.timestamp("s")
ONE_CYCLE = [pa.scalar(0, SECONDS), pa.scalar(CYCLE // SECOND, SECONDS)]


def walls(times: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The wall times to the second, and the cycles that were taken from each."""
    return each(lambda at: at.wall % CYCLE, SECONDS, times), each(lambda at: at.wall // CYCLE, pa.int64(), times)


def field(name: str, to: pa.DataType, **fixed: object) -> Kernel:
    return lambda times, **options: getattr(pc, name)(walls(times)[0], **fixed, **options).cast(to)


def year(name: str, to: pa.DataType, rule: Callable[[int], int] = int) -> Kernel:
    def kernel(times: pa.Array) -> pa.Array:
        near, cycles = walls(times)
        return by_row(lambda found, more: rule(found + 400 * more), to, getattr(pc, name)(near), cycles)

    return kernel


def of_second(name: str, to: pa.DataType) -> Kernel:
    return lambda times: getattr(pc, name)(each(lambda at: at.nanos % SECOND, pa.timestamp("ns"), times)).cast(to)


def struct(**fields: Kernel) -> Kernel:
    return lambda times: pa.StructArray.from_arrays(
        [kernel(times).cast(pa.int64()) for kernel in fields.values()], list(fields), mask=times.is_null()
    )


def on_one_clock(start: pa.Array, end: pa.Array) -> pa.Array:
    """The end, in the start's zone."""
    timestamps = is_timestamp(start.type) and is_timestamp(end.type)
    if is_time(start.type) != is_time(end.type) or (timestamps and is_zoned(start.type) != is_zoned(end.type)):
        raise RefusedError(f"{start.type} and {end.type} are not on one clock")
    return counts(end).view(pa.timestamp(end.type.unit, start.type.tz)) if timestamps else end


def crossed(unit: str, start: pa.Array, end: pa.Array, **options: object) -> list[int | None]:
    end = on_one_clock(start, end)
    size = UNITS.get(unit, SECOND)
    if size < SECOND:
        # pyarrow's differences in these units wrap.
        return [a and b and b.wall // size - a.wall // size for a, b in zip(unpack(start), unpack(end), strict=True)]
    count = months if unit == "month" else partial(getattr(pc, f"{unit}s_between"), **options)
    (a, a_cycles), (b, b_cycles) = walls(start), walls(end)
    cycles = pc.multiply_checked(pc.subtract(b_cycles, a_cycles), count(*ONE_CYCLE))
    return pc.add(count(a, b), cycles).to_pylist()


def months(start: pa.Array, end: pa.Array) -> pa.Array:
    """Python cannot hold the result of pyarrow's month_interval_between."""
    return pc.add(pc.multiply(pc.years_between(start, end), 12), pc.subtract(pc.month(end), pc.month(start)))


def between(unit: str) -> Kernel:
    return lambda start, end, **options: pa.array(crossed(unit, start, end, **options), pa.int64())


def intervals(*fields: list[int | None]) -> pa.Array:
    rows = [None if None in row else pa.MonthDayNano(row) for row in zip(*fields, strict=True)]
    return pa.array(rows, pa.month_day_nano_interval())


def month_interval(start: pa.Array, end: pa.Array) -> pa.Array:
    zeros: list[int | None] = [0] * len(start)
    return intervals(crossed("month", start, end), zeros, zeros)


def in_day(start: pa.Array, end: pa.Array, size: int) -> list[int | None]:
    def rule(a: Moment, b: Moment) -> int:
        return size * (b.wall % DAY // size - a.wall % DAY // size)

    return each(rule, pa.int64(), start, on_one_clock(start, end)).to_pylist()


def day_time_interval(start: pa.Array, end: pa.Array) -> pa.Array:
    return intervals([0] * len(start), crossed("day", start, end), in_day(start, end, UNITS["millisecond"]))


def month_day_nano_interval(start: pa.Array, end: pa.Array) -> pa.Array:
    near = pc.month_day_nano_interval_between(walls(start)[0], walls(on_one_clock(start, end))[0])
    days = [found and found.days for found in near.to_pylist()]
    return intervals(crossed("month", start, end), days, in_day(start, end, 1))
