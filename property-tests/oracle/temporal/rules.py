"""Type rules in which each operand has a kind of its own."""

from collections.abc import Callable

import pyarrow as pa
from pyarrow.types import is_date, is_duration, is_interval, is_time, is_timestamp

from oracle import signatures
from oracle.signatures import Alike, Operand, Rule
from oracle.values import Value


def is_dated(t: pa.DataType) -> bool:
    return is_date(t) or is_timestamp(t)


def is_zoned(t: pa.DataType) -> bool:
    return is_timestamp(t) and t.tz is not None


def any_of(fallback: pa.DataType, *tests: Callable[[pa.DataType], bool]) -> Rule:
    return Alike(lambda t: any(test(t) for test in tests), fallback)


def integer(operands: list[Operand], rows: int) -> list[Value]:
    return signatures.promoted(signatures.integers(operands, rows), pa.int64())


def in_turn(*rules: Rule) -> Rule:
    return lambda operands, rows: [rule([x], rows)[0] for rule, x in zip(rules, operands, strict=True)]


dated = any_of(pa.date32(), is_dated)
clocked = any_of(pa.timestamp("us"), is_time, is_timestamp)
point = any_of(pa.date32(), is_dated, is_time)
with_unit = any_of(pa.timestamp("us"), is_time, is_timestamp, is_duration)
counted = any_of(pa.date32(), is_dated, is_time, is_duration)
timestamp = any_of(pa.timestamp("us"), is_timestamp)
zoned = any_of(pa.timestamp("us", "UTC"), is_zoned)
unzoned = any_of(pa.timestamp("us"), lambda t: is_timestamp(t) and not is_zoned(t))
time = any_of(pa.time64("us"), is_time)
duration = any_of(pa.duration("us"), is_duration)
interval = any_of(pa.month_day_nano_interval(), is_interval)
