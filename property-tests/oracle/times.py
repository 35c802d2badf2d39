"""Calendar fields and steps, by Python's datetime: pyarrow's years end at 32767, and its daylight saving at 2037."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

import pyarrow as pa

from oracle.casts import counts
from oracle.grammar import DAYS_IN_400_YEARS, SECONDS_PER_DAY, units_per_day
from oracle.kernels import Kernel
from oracle.values import RefusedError, by_row

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
CYCLE = DAYS_IN_400_YEARS * SECONDS_PER_DAY
NANOS = {"ns": 1, "us": 10**3, "ms": 10**6, "s": 10**9, "m": 60 * 10**9, "h": 3600 * 10**9}
NANOS_PER_DAY = SECONDS_PER_DAY * 10**9


@dataclass(frozen=True)
class Duration:
    months: int
    weeks: int
    days: int
    nanos: int

    @staticmethod
    def parse(text: str, of: pa.DataType) -> "Duration":
        sign = -1 if text.startswith("-") else 1
        parts = {unit: sign * int(count) for count, unit in re.findall(r"(\d+)([a-z]+)", text)}
        nanos = sum(parts.get(unit, 0) * size for unit, size in NANOS.items())
        if "i" in parts or nanos % tick(of):
            raise RefusedError(f"{text} does not suit {of}")
        months = 12 * parts.get("y", 0) + 3 * parts.get("q", 0) + parts.get("mo", 0)
        return Duration(months, parts.get("w", 0), parts.get("d", 0), nanos)


@dataclass(frozen=True)
class Moment:
    """`time` lies `cycles` of 400 years early, which brings it within Python's years and keeps its zone's rules."""

    time: datetime
    cycles: int
    nanos: int

    @staticmethod
    def of(count: int, of: pa.DataType) -> "Moment":
        seconds, nanos = divmod(count * tick(of), 10**9)
        cycles = seconds // CYCLE - max(-2, min(2, seconds // CYCLE))
        return Moment((EPOCH + timedelta(seconds=seconds - cycles * CYCLE)).astimezone(zone(of)), cycles, nanos)

    @property
    def year(self) -> int:
        return self.time.year + 400 * self.cycles

    @property
    def wall(self) -> int:
        """Nanoseconds since 1970 on the wall clock."""
        return self.since_1970(self.time.replace(tzinfo=timezone.utc)) + self.nanos

    def since_1970(self, time: datetime) -> int:
        return ((time - EPOCH) // timedelta(seconds=1) + self.cycles * CYCLE) * 10**9

    def instant(self, wall: datetime) -> int:
        """Of a repeated time, the pass with this moment's offset."""
        later = wall.replace(fold=1)
        repeated = later.timestamp() > wall.replace(fold=0).timestamp()
        return self.since_1970(
            later if repeated and later.utcoffset() == self.time.utcoffset() else wall.replace(fold=0)
        )


def tick(of: pa.DataType) -> int:
    return NANOS_PER_DAY // units_per_day(of)


def zone(of: pa.DataType) -> tzinfo | None:
    name = getattr(of, "tz", None) or "UTC"
    return datetime.strptime(name, "%z").tzinfo if name[0] in "+-" else ZoneInfo(name)


def field(read: Callable[[Moment], int]) -> Kernel:
    return lambda times: by_row(lambda count: read(Moment.of(count, times.type)), pa.int32(), counts(times))


def date_of(times: pa.Array) -> pa.Array:
    return field(lambda moment: moment.wall // NANOS_PER_DAY)(times).view(pa.date32())


def stepping(move: Callable[[Moment, Duration], int]) -> Kernel:
    def kernel(times: pa.Array, durations: pa.Array) -> pa.Array:
        def rule(count: int, text: str) -> int:
            return move(Moment.of(count, times.type), Duration.parse(text, times.type)) // tick(times.type)

        return by_row(rule, counts(times).type, counts(times), durations).view(times.type)

    return kernel


def check_period(text: str, of: pa.DataType) -> None:
    every = Duration.parse(text, of)
    parts = [part for part in (every.months, every.weeks, every.days or every.nanos) if part]
    if len(parts) != 1 or parts[0] < 0:
        raise RefusedError(f"{text} is no period")


def offset_by(moment: Moment, by: Duration) -> int:
    time = moment.time
    year, month = divmod(12 * time.year + time.month - 1 + by.months, 12)
    day = min(time.day, calendar.monthrange(year, month + 1)[1])
    wall = time.replace(year, month + 1, day) + timedelta(weeks=by.weeks, days=by.days)
    return moment.instant(wall) + moment.nanos + by.nanos


def truncate(moment: Moment, every: Duration) -> int:
    time = moment.time
    if every.months:
        back = (12 * (moment.year - 1970) + time.month - 1) % every.months
        year, month = divmod(12 * time.year + time.month - 1 - back, 12)
        return moment.since_1970(datetime(year, month + 1, 1, tzinfo=time.tzinfo))
    first_monday = 4 * NANOS_PER_DAY if every.weeks else 0
    into = (moment.wall - first_monday) % ((7 * every.weeks + every.days) * NANOS_PER_DAY + every.nanos)
    seconds, nanos = divmod(moment.nanos - into, 10**9)
    wall = time + timedelta(seconds=seconds)
    return (moment.instant(wall) if every.nanos else moment.since_1970(wall)) + nanos
