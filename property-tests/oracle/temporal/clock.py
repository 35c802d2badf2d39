"""Wall clocks, by Python's zoneinfo: pyarrow's years end at 32767, and its daylight saving at 2037.

Instants and wall times are nanoseconds since 1970, of any size.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache, cached_property
from typing import Any
from zoneinfo import ZoneInfo

import pyarrow as pa
from pyarrow.types import is_date, is_interval, is_temporal, is_time

from oracle.grammar import DAYS_IN_400_YEARS, units_per_day
from oracle.promotion import integer

SECOND = 10**9
UNITS = {
    "nanosecond": 1,
    "microsecond": 10**3,
    "millisecond": 10**6,
    "second": SECOND,
    "minute": 60 * SECOND,
    "hour": 3600 * SECOND,
    "day": 86_400 * SECOND,
    "week": 7 * 86_400 * SECOND,
}
SYMBOLS = {"second": "s", "millisecond": "ms", "microsecond": "us", "nanosecond": "ns"}
DAY = UNITS["day"]
CYCLE = DAYS_IN_400_YEARS * DAY
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def tick(of: pa.DataType) -> int:
    return DAY // units_per_day(of)


def zone_name(of: pa.DataType) -> str | None:
    return getattr(of, "tz", None)


@cache
def zone_named(name: str) -> tzinfo | None:
    return datetime.strptime(name, "%z").tzinfo if name[0] in "+-" else ZoneInfo(name)


def folded(nanos: int) -> tuple[datetime, int]:
    """The whole second some cycles of 400 years early, which brings it within Python's years and keeps its rules."""
    cycles = nanos // CYCLE - max(-2, min(2, nanos // CYCLE))
    return EPOCH + timedelta(seconds=(nanos - cycles * CYCLE) // SECOND), cycles


def nanos_in(length: timedelta | None) -> int:
    assert length is not None
    return length // timedelta(microseconds=1) * 1000


def wall_time(year: int, month: int, day: int, *time: int) -> int:
    cycles, near = divmod(year - 2000, 400)
    try:
        return nanos_in(datetime(2000 + near, month, day, *time, tzinfo=timezone.utc) - EPOCH) + cycles * CYCLE
    except ValueError as error:
        raise ArithmeticError from error


@dataclass(frozen=True)
class Zone:
    name: str

    @staticmethod
    def of(kind: pa.DataType) -> "Zone":
        return Zone(zone_name(kind) or "UTC")

    def shows(self, instant: int) -> datetime:
        return folded(instant)[0].astimezone(zone_named(self.name))

    def offset(self, instant: int) -> int:
        return nanos_in(self.shows(instant).utcoffset())

    def readings(self, wall: int) -> list[int]:
        """A wall time as instants, by the offsets before and after the nearest change."""
        time = folded(wall)[0].replace(tzinfo=zone_named(self.name))
        return [wall - nanos_in(time.replace(fold=fold).utcoffset()) for fold in (0, 1)]

    def instants(self, wall: int) -> list[int]:
        """When the clocks show a wall time: never, once or twice."""
        return sorted({instant for instant in self.readings(wall) if instant + self.offset(instant) == wall})

    def change(self, wall: int) -> int:
        """When the clocks jump over a wall time, or back to before it."""
        low, high = sorted(instant // SECOND for instant in self.readings(wall))
        before = self.offset(low * SECOND)
        seconds = range(low, high + 1)
        return SECOND * seconds[bisect_left(seconds, True, key=lambda at: self.offset(at * SECOND) != before)]

    def resolve(self, wall: int, ambiguous: str = "raise", nonexistent: str = "raise") -> int | None:
        found = self.instants(wall)
        choice = {0: nonexistent, 1: "earliest", 2: ambiguous}[len(found)]
        if choice == "raise":
            raise ArithmeticError
        if choice == "null":
            return None
        earliest, *_, latest = found * 2 or [self.change(wall) - 1, self.change(wall)]
        return earliest if choice == "earliest" else latest


@dataclass(frozen=True)
class Moment:
    """A date, time, timestamp or duration."""

    nanos: int
    zone: Zone

    @cached_property
    def offset(self) -> int:
        return self.zone.offset(self.nanos)

    @property
    def wall(self) -> int:
        return self.nanos + self.offset

    @cached_property
    def time(self) -> datetime:
        """The wall time in some year that has the same calendar."""
        return folded(self.wall)[0]

    @property
    def year(self) -> int:
        return self.time.year + 400 * folded(self.wall)[1]

    def at(self, wall: int) -> int:
        """As java.time: the pass with this moment's offset, or the earlier, and past a gap by its length."""
        found = self.zone.instants(wall)
        return wall - self.offset if wall - self.offset in found else self.zone.readings(wall)[0]


def counts(times: pa.Array) -> pa.Array:
    return times.view(integer(times.type.bit_width, signed=True))


def unpack(array: pa.Array) -> list[Any]:
    if not is_temporal(array.type) or is_interval(array.type):
        return array.to_pylist()
    zone, size = Zone.of(array.type), tick(array.type)
    moment = cache(lambda count: None if count is None else Moment(count * size, zone))
    return list(map(moment, counts(array).to_pylist()))


def pack(values: list[Any], to: pa.DataType) -> pa.Array:
    """Nanoseconds round down to the type's unit."""
    if is_interval(to) or not is_temporal(to):
        return pa.array(values, to)
    if is_time(to) and any(value is not None and not 0 <= value < DAY for value in values):
        raise ArithmeticError
    size = tick(to)
    words = pa.int32() if is_date(to) or to.bit_width == 32 else pa.int64()
    return pa.array([None if value is None else value // size for value in values], words).view(to)


def each(rule: Callable[..., object], to: pa.DataType, *arrays: pa.Array) -> pa.Array:
    """Applies a function to the rows that hold no null. It takes moments, and gives nanoseconds."""
    once = cache(rule)
    return pack([None if None in row else once(*row) for row in zip(*map(unpack, arrays), strict=True)], to)


def toward_zero(count: int, size: int) -> int:
    return count // size if (count < 0) == (size < 0) else -(-count // size)
