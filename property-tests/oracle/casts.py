"""Strict conversions. Each raises if any row does not convert."""

import re
from decimal import Decimal

import pyarrow as pa
from pyarrow.types import (
    is_boolean,
    is_decimal,
    is_floating,
    is_integer,
    is_string,
    is_temporal,
)

from oracle.promotion import is_long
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
    assert all(name.startswith("allow_") for name in allowed)
    if array.type == to:
        return array
    if is_temporal(array.type) or is_temporal(to):
        return temporal.cast(array, to, allowed)
    if is_string(array.type):
        return from_string(array, to)
    if is_floating(array.type):
        return from_float(array, to)
    if is_decimal(array.type):
        return from_decimal(array, to)
    return from_integer_or_boolean(array, to)


def from_integer_or_boolean(array: pa.Array, to: pa.DataType) -> pa.Array:
    if is_decimal(to):
        # pyarrow refuses a decimal that is narrower than the integer's type, whatever the values.
        return by_row(Decimal, to, array)
    if is_floating(to):
        # pyarrow refuses every integer above the significand's range, even a power of two.
        result = array.cast(to, safe=False)
        require(by_row(lambda before, after: before == after, pa.bool_(), array, result))
        return result
    return array.cast(to)


def from_decimal(array: pa.Array, to: pa.DataType) -> pa.Array:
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
        return by_row(Decimal.normalize, to, array)
    return array.cast(to)


def from_float(array: pa.Array, to: pa.DataType) -> pa.Array:
    if is_decimal(to):
        # pyarrow's rounding is not always to the nearest decimal.
        require(pc.is_finite(array))
        step = Decimal(1).scaleb(-to.scale)
        return by_row(lambda value: Decimal(value).quantize(step), to, array)
    result = array.cast(to)
    if is_integer(to):
        # Where the processor saturates, pyarrow takes 2^63 for the largest integer.
        require(by_row(lambda before, after: before == after, pa.bool_(), array, result))
    if is_floating(to):
        # pyarrow lets a finite value overflow to infinity.
        require(pc.equal(pc.is_inf(array), pc.is_inf(result)))
    return result


def from_string(array: pa.Array, to: pa.DataType) -> pa.Array:
    if is_decimal(to):
        return by_row(parse_decimal, to, array)
    if is_integer(to):
        # pyarrow reads hexadecimal, and refuses a plus sign and an unsigned "-0".
        require(pc.match_substring_regex(array, r"^[+-]?[0-9]+\z"))
        return pc.replace_substring_regex(array, r"^\+|^-(0+)$", r"\1").cast(to)
    return array.cast(to)


def parse_decimal(text: str) -> Decimal:
    if not DECIMAL_TEXT.fullmatch(text):
        raise ArithmeticError
    return Decimal(text).normalize()
