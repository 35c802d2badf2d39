"""The type in which operands meet, and the types that untyped literals take."""

import math
from decimal import Decimal
from functools import reduce

import pyarrow as pa
from pyarrow.types import (
    is_date,
    is_decimal,
    is_duration,
    is_floating,
    is_integer,
    is_signed_integer,
    is_time,
    is_timestamp,
)

from oracle.grammar import UNIT_DIGITS
from oracle.values import RefusedError

Untyped = int | float | None

MOST_DIGITS = 38


def is_exact(t: pa.DataType) -> bool:
    return is_integer(t) or is_decimal(t)


def is_number(t: pa.DataType) -> bool:
    return is_exact(t) or is_floating(t)


def integer(bits: int, *, signed: bool) -> pa.DataType:
    return pa.type_for_alias(f"int{bits}" if signed else f"uint{bits}")


def span(t: pa.DataType) -> range:
    low = -(2 ** (t.bit_width - 1)) if is_signed_integer(t) else 0
    return range(low, low + 2**t.bit_width)


def digits(exact: pa.DataType) -> tuple[int, int]:
    """How many digits the type has before the point, and after it."""
    if is_decimal(exact):
        return exact.precision - exact.scale, exact.scale
    return len(str(span(exact)[-1])), 0


def is_long(t: pa.DataType) -> bool:
    return is_decimal(t) and t.precision > MOST_DIGITS


def capped(whole: int, scale: int, *, long: bool = False) -> pa.DataType:
    if scale > (2 * MOST_DIGITS if long else MOST_DIGITS):
        raise RefusedError(f"a scale of {scale}")
    if long:
        return pa.decimal256(min(max(whole + scale, MOST_DIGITS + 1), 2 * MOST_DIGITS), scale)
    return pa.decimal128(min(whole + scale, MOST_DIGITS), scale)


def common(types: list[pa.DataType]) -> pa.DataType:
    if all(map(is_number, types)) and any(map(is_floating, types)):
        single = all(is_integer(t) or t == pa.float32() for t in types)
        return pa.float32() if single else pa.float64()
    return reduce(common_of_two, types)


def common_of_two(a: pa.DataType, b: pa.DataType) -> pa.DataType:
    if a == b:
        return a
    if is_integer(a) and is_integer(b):
        ends = [span(t)[end] for t in (a, b) for end in (0, -1)]
        for bits in (8, 16, 32, 64):
            candidate = integer(bits, signed=min(ends) < 0)
            if all(end in span(candidate) for end in ends):
                return candidate
    elif is_exact(a) and is_exact(b):
        return capped(*map(max, digits(a), digits(b)), long=is_long(a) or is_long(b))
    elif is_timestamp(a) and is_timestamp(b) and (a.tz is None) == (b.tz is None):
        return pa.timestamp(max(a.unit, b.unit, key=UNIT_DIGITS.__getitem__), a.tz)
    elif (is_time(a) and is_time(b)) or (is_duration(a) and is_duration(b)):
        return max(a, b, key=lambda t: UNIT_DIGITS[t.unit])
    elif is_date(a) and is_timestamp(b) and b.tz is None:
        return b
    elif is_date(b) and is_timestamp(a) and a.tz is None:
        return a
    raise RefusedError(f"{a} and {b} do not meet")


def alone(literal: Untyped) -> pa.Scalar:
    if isinstance(literal, int):
        return pa.scalar(literal, pa.int64() if literal < 2**63 else pa.uint64())
    return pa.scalar(literal, pa.bool_() if literal is None else pa.float64())


def beside(literal: Untyped, anchor: pa.DataType) -> pa.Scalar:
    if literal is None:
        return pa.scalar(None, anchor)
    if is_decimal(anchor) and math.isfinite(literal):
        shortest = Decimal(repr(literal)).normalize()
        whole, _, fraction = format(shortest.copy_abs(), "f").partition(".")
        precision = max(len(whole.lstrip("0") + fraction), 1)
        if precision <= MOST_DIGITS:
            return pa.scalar(shortest, pa.decimal128(precision, len(fraction)))
    if is_floating(anchor):
        near = pa.scalar(float(literal)).cast(anchor, safe=False)
        return near if isinstance(literal, float) or near.as_py() == literal else pa.scalar(float(literal))
    if is_integer(anchor) and isinstance(literal, int):
        for bits in (8, 16, 32, 64):
            wider = integer(bits, signed=is_signed_integer(anchor) or literal < 0)
            if bits >= anchor.bit_width and literal in span(wider):
                return pa.scalar(literal, wider)
    return alone(literal)
