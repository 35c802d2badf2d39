"""Reads canonical s-expressions into nested lists, and their types and literals into Arrow's."""

import json
import re
from datetime import date
from decimal import Decimal
from typing import Any

import pyarrow as pa

# A word is a str, a quoted string is a tuple of one str, and a form is a list.
Form = Any

TYPES = {
    "bool": pa.bool_(),
    "f32": pa.float32(),
    "f64": pa.float64(),
    "str": pa.string(),
    "binary": pa.binary(),
    "date": pa.date32(),
    "interval": pa.month_day_nano_interval(),
    **{f"i{bits}": pa.type_for_alias(f"int{bits}") for bits in (8, 16, 32, 64)},
    **{f"u{bits}": pa.type_for_alias(f"uint{bits}") for bits in (8, 16, 32, 64)},
}
UNIT_DIGITS = {"s": 0, "ms": 3, "us": 6, "ns": 9}
DAYS_IN_400_YEARS = 146_097
SECONDS_PER_DAY = 86_400

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[()]|[^ ()"]+')
LENGTH = re.compile(r"P(?:(-?\d+)M(-?\d+)D)?T(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?[\d.]+)S)?")
TIME = re.compile(r"([+-]?\d+)-(\d+)-(\d+)(?:T(\d+):(\d+):([\d.]+)Z?)?")


def parse(text: str) -> Form:
    open_forms: list[list[Form]] = [[]]
    for token in TOKEN.findall(text):
        if token == "(":
            open_forms.append([])
        elif token == ")":
            closed = open_forms.pop()
            open_forms[-1].append(closed)
        else:
            open_forms[-1].append((json.loads(token),) if token[0] == '"' else token)
    return open_forms[0][0]


def data_type(form: Form) -> pa.DataType:
    """The type of the values: the oracle never encodes them."""
    match form:
        case ["dictionary", values]:
            return data_type(values)
        case ["decimal256", precision, scale]:
            return pa.decimal256(int(precision), int(scale))
        case ["decimal", precision, scale]:
            return pa.decimal128(int(precision), int(scale))
        case ["timestamp", unit, *zone]:
            return pa.timestamp(unit, zone[0][0] if zone else None)
        case ["time", unit]:
            return time_type(unit)
        case ["duration", unit]:
            return pa.duration(unit)
    return TYPES[form[0] if isinstance(form, list) else form]


def time_type(unit: str) -> pa.DataType:
    return pa.time32(unit) if unit in {"s", "ms"} else pa.time64(unit)


def scalar(form: Form, to: pa.DataType) -> pa.Scalar:
    if pa.types.is_string(to):
        return pa.scalar(form[0], to)
    if pa.types.is_binary(to):
        return pa.scalar(bytes.fromhex(form.removeprefix("0x")), to)
    if pa.types.is_decimal(to):
        return pa.scalar(Decimal(form), to)
    if pa.types.is_interval(to) or pa.types.is_duration(to):
        return length(form, to)
    if pa.types.is_time(to):
        return pa.scalar(units_since_1970(f"1970-01-01T{form}", to), to)
    if pa.types.is_temporal(to):
        return pa.scalar(units_since_1970(form, to), to)
    return pa.scalar(form).cast(to)


def length(text: str, to: pa.DataType) -> pa.Scalar:
    fields = LENGTH.fullmatch(text)
    assert fields, text
    months, days, hours, minutes, seconds = fields.groups("0")
    elapsed = 3600 * int(hours) + 60 * int(minutes) + Decimal(seconds)
    if pa.types.is_interval(to):
        return pa.scalar((int(months), int(days), int(elapsed * 10**9)), to)
    return pa.scalar(int(elapsed * 10 ** UNIT_DIGITS[to.unit]), to)


def units_per_day(time: pa.DataType) -> int:
    return 1 if pa.types.is_date(time) else SECONDS_PER_DAY * 10 ** UNIT_DIGITS[time.unit]


def units_since_1970(text: str, to: pa.DataType) -> int:
    fields = TIME.fullmatch(text)
    assert fields, text
    year, month, day, hour, minute, second = fields.groups("0")
    # Python's dates end at the year 9999, and the calendar repeats every 400 years.
    cycles, year_of_cycle = divmod(int(year) - 2000, 400)
    days = (date(2000 + year_of_cycle, int(month), int(day)) - date(1970, 1, 1)).days
    days += cycles * DAYS_IN_400_YEARS
    seconds = days * SECONDS_PER_DAY + int(hour) * 3600 + int(minute) * 60 + Decimal(second)
    return int(seconds * units_per_day(to) / SECONDS_PER_DAY)
