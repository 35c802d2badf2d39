"""Moves along the calendar, by Python's datetime."""

import calendar
import re
from dataclasses import dataclass
from datetime import date

import pyarrow as pa
from pyarrow.types import is_date

from oracle.temporal.clock import DAY, EPOCH, SECOND, Moment, each, tick, toward_zero, wall_time
from oracle.temporal.rules import is_dated
from oracle.values import RefusedError

NANOS = {"ns": 1, "us": 10**3, "ms": 10**6, "s": SECOND, "m": 60 * SECOND, "h": 3600 * SECOND}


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
        months = 12 * parts.get("y", 0) + 3 * parts.get("q", 0) + parts.get("mo", 0)
        if "i" in parts or nanos % tick(of) or (months and not is_dated(of)):
            raise RefusedError(f"{text} does not suit {of}")
        return Duration(months, parts.get("w", 0), parts.get("d", 0), nanos)


def month_length(year: int, month: int) -> int:
    return calendar.monthrange(2000 + year % 400, month)[1]


def moved(at: Moment, months: int, days: int) -> int:
    year, month = divmod(12 * at.year + at.time.month - 1 + months, 12)
    midnight = wall_time(year, month + 1, min(at.time.day, month_length(year, month + 1)))
    return at.at(midnight + days * DAY + at.wall % DAY)


def offset_by(times: pa.Array, texts: pa.Array) -> pa.Array:
    def rule(at: Moment, text: str) -> int:
        by = Duration.parse(text, times.type)
        return moved(at, by.months, 7 * by.weeks + by.days) + by.nanos

    return each(rule, times.type, times, texts)


def add_interval(times: pa.Array, intervals: pa.Array, sign: int = 1) -> pa.Array:
    size = tick(times.type)

    def rule(at: Moment, by: pa.MonthDayNano) -> int:
        if (is_date(times.type) and by.nanoseconds) or sign * by.nanoseconds // size >= 2**63:
            raise ArithmeticError
        return moved(at, sign * by.months, sign * by.days) + toward_zero(sign * by.nanoseconds, size) * size

    return each(rule, times.type, times, intervals)


def add_duration(times: pa.Array, durations: pa.Array) -> pa.Array:
    size = tick(times.type)
    return each(lambda at, by: at.nanos + toward_zero(by.nanos, size) * size, times.type, times, durations)


def month_start(times: pa.Array) -> pa.Array:
    return each(lambda at: moved(at, 0, 1 - at.time.day), times.type, times)


def month_end(times: pa.Array) -> pa.Array:
    return each(lambda at: moved(at, 0, month_length(at.year, at.time.month) - at.time.day), times.type, times)


class Business:
    """Walks the days one at a time."""

    def __init__(self, week_mask: str, holidays: str) -> None:
        self.mask = week_mask
        listed = {(date.fromisoformat(text) - EPOCH.date()).days for text in holidays.split()}
        self.holidays = set(filter(self.in_week, listed))

    def in_week(self, day: int) -> bool:
        return self.mask[(EPOCH.weekday() + day) % 7] == "1"

    def includes(self, day: int) -> bool:
        return self.in_week(day) and day not in self.holidays

    def count(self, start: int, end: int) -> int:
        if end < start:
            return -self.count(end + 1, start + 1)
        weeks = (end - start) // 7
        worked = weeks * self.mask.count("1") + sum(map(self.in_week, range(start + 7 * weeks, end)))
        return worked - sum(start <= day < end for day in self.holidays)

    def add(self, day: int, count: int, roll: str) -> int:
        while not self.includes(day):
            if roll == "raise":
                raise ArithmeticError
            day += 1 if roll == "forward" else -1
        step = 1 if count > 0 else -1
        while count:
            day += step
            count -= step * self.includes(day)
        return day


def is_business_day(times: pa.Array, **days: str) -> pa.Array:
    return each(lambda at: Business(**days).includes(at.wall // DAY), pa.bool_(), times)


def business_day_count(start: pa.Array, end: pa.Array, **days: str) -> pa.Array:
    return each(lambda a, b: Business(**days).count(a.wall // DAY, b.wall // DAY), pa.int32(), start, end)


def add_business_days(times: pa.Array, counts: pa.Array, roll: str, **days: str) -> pa.Array:
    def rule(at: Moment, count: int) -> int:
        return moved(at, 0, Business(**days).add(at.wall // DAY, count, roll) - at.wall // DAY)

    return each(rule, times.type, times, counts)
