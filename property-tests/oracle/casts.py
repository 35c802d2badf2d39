"""Conversions. Each raises if any row does not convert."""

import math
import re
from decimal import ROUND_DOWN, Decimal

import pyarrow as pa
from pyarrow.types import (
    is_boolean,
    is_decimal,
    is_floating,
    is_integer,
    is_string,
    is_temporal,
)

from oracle.promotion import is_long, span
from oracle.temporal import casts as temporal
from oracle.values import RefusedError, by_row, pc, require

# The names of the options that are set, such as "allow_int_overflow".
Allowed = frozenset[str]

DECIMAL_TEXT = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def check_exists(source: pa.DataType, to: pa.DataType) -> None:
    if (is_temporal(source) or is_temporal(to)) and not temporal.exists(source, to):
        raise RefusedError(f"no cast from {source} to {to}")


def promote(array: pa.Array, to: pa.DataType) -> pa.Array:
    if is_integer(array.type) and is_floating(to):
        return array.cast(to, safe=False)
    return cast(array, to)


def cast(array: pa.Array, to: pa.DataType, allowed: Allowed = frozenset()) -> pa.Array:
    if array.type == to:
        return array
    if is_temporal(array.type) or is_temporal(to):
        return temporal.cast(array, to, allowed)
    if is_string(array.type):
        return from_string(array, to, allowed)
    if is_floating(array.type):
        return from_float(array, to, allowed)
    if is_decimal(array.type):
        return from_decimal(array, to, allowed)
    return from_integer_or_boolean(array, to, allowed)


def from_integer_or_boolean(array: pa.Array, to: pa.DataType, allowed: Allowed) -> pa.Array:
    if is_decimal(to):
        # pyarrow refuses a decimal that is narrower than the integer's type, whatever the values.
        return by_row(Decimal, to, array)
    if is_floating(to):
        # pyarrow refuses every integer above the significand's range, even a power of two.
        result = array.cast(to, safe=False)
        if "allow_float_truncate" not in allowed:
            require(by_row(lambda before, after: before == after, pa.bool_(), array, result))
        return result
    return array.cast(to, safe="allow_int_overflow" not in allowed)


def from_decimal(array: pa.Array, to: pa.DataType, allowed: Allowed) -> pa.Array:
    if is_string(to):
        # pyarrow writes an exponent below 1e-6.
        return by_row(lambda value: format(value, "f"), to, array)
    if is_boolean(to):
        return by_row(bool, to, array)
    if is_floating(to) and is_long(array.type):
        return by_row(float, pa.float64(), array).cast(to, safe=False)
    if is_floating(to):
        # Neither side always finds the nearest float, so the documented quotient is the reference.
        power = 10**array.type.scale
        quotient = by_row(lambda value: float(value * power) / float(power), pa.float64(), array)
        return quotient.cast(to, safe=False)
    if is_decimal(to):
        # pyarrow's own rescaling can wrap in 128 bits, and finds false remainders in 256.
        return by_row(lambda value: rescaled(value, to, allowed), to, array)
    if "allow_decimal_truncate" not in allowed:
        require(by_row(lambda value: value == int(value), pa.bool_(), array))
    options = pc.CastOptions(to, allow_decimal_truncate=True, allow_int_overflow="allow_int_overflow" in allowed)
    return pc.cast(array, options=options)


def rescaled(value: Decimal, to: pa.DataType, allowed: Allowed) -> Decimal:
    if "allow_decimal_truncate" in allowed:
        value = value.quantize(Decimal(1).scaleb(-to.scale), ROUND_DOWN)
    return value.normalize()


def from_float(array: pa.Array, to: pa.DataType, allowed: Allowed) -> pa.Array:
    if is_decimal(to):
        # pyarrow's rounding is not always to the nearest decimal.
        require(pc.is_finite(array))
        step = Decimal(1).scaleb(-to.scale)
        return by_row(lambda value: Decimal(value).quantize(step), to, array)
    truncates = "allow_float_truncate" in allowed
    if is_integer(to):
        return to_integer(pc.trunc(array) if truncates else array, to, allowed)
    result = array.cast(to)
    if is_floating(to) and not truncates:
        # pyarrow lets a finite value overflow to infinity.
        require(pc.equal(pc.is_inf(array), pc.is_inf(result)))
    return result


def to_integer(floats: pa.Array, to: pa.DataType, allowed: Allowed) -> pa.Array:
    if "allow_int_overflow" not in allowed:
        result = floats.cast(to)
        # Where the processor saturates, pyarrow takes 2^63 for the largest integer.
        require(by_row(lambda before, after: before == after, pa.bool_(), floats, result))
        return result
    if "allow_float_truncate" not in allowed:
        require(pc.equal(floats, pc.trunc(floats)))
    # What pyarrow makes of a float beyond the range depends on the processor.
    return by_row(lambda x: 0 if math.isnan(x) else int(min(max(x, span(to)[0]), span(to)[-1])), to, floats)


def from_string(array: pa.Array, to: pa.DataType, allowed: Allowed) -> pa.Array:
    if is_decimal(to):
        return by_row(lambda text: rescaled(parse_decimal(text), to, allowed), to, array)
    if is_integer(to):
        # pyarrow reads hexadecimal, and refuses a plus sign and an unsigned "-0".
        require(pc.match_substring_regex(array, r"^[+-]?[0-9]+\z"))
        return pc.replace_substring_regex(array, r"^\+|^-(0+)$", r"\1").cast(to)
    return array.cast(to)


def parse_decimal(text: str) -> Decimal:
    if not DECIMAL_TEXT.fullmatch(text):
        raise ArithmeticError
    return Decimal(text)
