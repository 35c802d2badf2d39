"""Rounding. pyarrow finds the boundaries on the wall clock, but raises where a zone's clocks skip or repeat one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import pyarrow as pa
from pyarrow.types import is_time

from oracle.kernels import Kernel
from oracle.temporal.clock import CYCLE, DAY, SECOND, UNITS, Moment, Zone, each, tick, wall_time
from oracle.temporal.moves import Duration
from oracle.temporal.rules import is_dated
from oracle.values import RefusedError, pc


@dataclass(frozen=True)
class Periods:
    """`around` gives the two ends of a wall time's period. `length` is 0 for whole days."""

    around: Callable[[int], tuple[int, int]]
    length: int

    def floor(self, at: Moment) -> int:
        wall = self.around(at.wall)[0]
        found = at.zone.instants(wall) or [at.zone.change(wall)]
        return wall - at.offset if self.length and wall - at.offset in found else found[0]

    def following(self, at: Moment) -> int:
        wall = self.around(at.wall)[1]
        found = at.zone.instants(wall) or [at.zone.change(wall)]
        if self.length and at.zone.instants(at.wall)[-1] > at.nanos:
            change = Moment(at.zone.change(at.wall), at.zone)
            found += at.zone.instants(change.wall + (wall - change.wall) % self.length)
        return min(instant for instant in found if instant > at.nanos)

    def apply(self, mode: str, times: pa.Array, *, strictly: bool = False) -> pa.Array:
        def rule(at: Moment) -> int:
            floor = self.floor(at)
            ceil = floor if floor == at.nanos and not strictly else self.following(at)
            nearer = ceil if at.nanos - floor >= ceil - at.nanos else floor
            result = {"floor": floor, "ceil": ceil, "round": nearer}[mode]
            return result % DAY if is_time(times.type) else result

        return each(rule, times.type, times)


@cache
def arrow_period(wall: int, multiple: int, unit: str, **options: bool) -> tuple[int, int]:
    """Moves a wall time by whole periods to where pyarrow has no overflow and no negative year."""
    size = UNITS.get(unit, DAY)
    near = wall % (multiple * (CYCLE if size >= DAY else DAY))
    scale = SECOND if size >= SECOND else 1
    value = pa.scalar(near // scale, pa.timestamp("s" if scale == SECOND else "ns"))
    if unit == "week" and options["calendar_based_origin"]:
        # pyarrow's floor can lie after its value here.
        monday = options["week_starts_monday"]
        weeks = (pc.week(value, week_starts_monday=monday).as_py() - 1) % multiple
        start = wall - wall % DAY - DAY * (7 * weeks + pc.day_of_week(value, week_start=1 if monday else 7).as_py())
        return start, start + multiple * size
    floor = pc.floor_temporal(value, multiple, unit, **options)
    ceil = pc.ceil_temporal(value, multiple, unit, ceil_is_strictly_greater=True, **options)
    return wall - near + floor.value * scale, wall - near + ceil.value * scale


def by_options(mode: str) -> Kernel:
    def kernel(times: pa.Array, multiple: int, unit: str, ceil_is_strictly_greater: bool, **options: bool) -> pa.Array:
        size = UNITS.get(unit, 7 * DAY)
        if not is_dated(times.type):
            if size > DAY:
                raise RefusedError(f"{times.type} has no date")
            options["calendar_based_origin"] &= size < DAY
        if multiple * size < tick(times.type):
            return times
        if multiple * size % tick(times.type):
            raise RefusedError(f"the period is finer than {times.type}")
        periods = Periods(lambda wall: arrow_period(wall, multiple, unit, **options), multiple * size * (size < DAY))
        return periods.apply(mode, times, strictly=ceil_is_strictly_greater and mode == "ceil")

    return kernel


def text_periods(text: str, of: pa.DataType) -> Periods:
    every = Duration.parse(text, of)
    parts = [part for part in (every.months, every.weeks, every.days or every.nanos) if part]
    if len(parts) != 1 or parts[0] < 0 or (every.weeks and not is_dated(of)):
        raise RefusedError(f"{text} is no period")
    length = (7 * every.weeks + every.days) * DAY + every.nanos

    def around(wall: int) -> tuple[int, int]:
        if every.months:
            at = Moment(wall, Zone("UTC"))
            first = (12 * (at.year - 1970) + at.time.month - 1) // every.months * every.months
            start, end = (wall_time(1970 + month // 12, month % 12 + 1, 1) for month in (first, first + every.months))
            return start, end
        start = wall - (wall - (wall_time(1970, 1, 5) if every.weeks else 0)) % length
        return start, start + length

    return Periods(around, length if every.nanos else 0)


def by_text(mode: str) -> Kernel:
    return lambda times, texts: text_periods(texts[0].as_py(), times.type).apply(mode, times) if len(texts) else times
