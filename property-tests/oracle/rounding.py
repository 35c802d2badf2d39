"""Rounding. Integers and decimals go through Python's decimals, since pyarrow refuses digits that its type lacks."""

import decimal
import math

import pyarrow as pa
from pyarrow.types import is_floating, is_integer

from oracle.kernels import Kernel
from oracle.values import by_row, pc, require

MODES = {"half_to_even": decimal.ROUND_HALF_EVEN, "half_towards_infinity": decimal.ROUND_HALF_UP}
MOST_DIGITS = 308


def exact(numbers: pa.Array, digits: pa.Array, mode: str) -> pa.Array:
    def rule(number: int | decimal.Decimal, kept: int) -> int | decimal.Decimal:
        step = decimal.Decimal(10) ** -max(-50, min(50, kept))
        rounded = (number / step).to_integral_value(MODES[mode]) * step
        return int(rounded) if is_integer(numbers.type) else rounded.quantize(decimal.Decimal(number))

    return by_row(rule, numbers.type, numbers, digits)


def whole(mode: str) -> Kernel:
    return lambda a: pc.round(a, round_mode=mode) if is_floating(a.type) else exact(a, pa.repeat(0, len(a)), mode)


def real(number: float, digits: int) -> float:
    """pyarrow raises where the scaled value overflows, and keeps a number whose scaled value underflows."""
    if not math.isfinite(number):
        return number
    if digits < 0 and (digits < -MOST_DIGITS or number / 10.0**-digits == 0):
        return math.copysign(0, number)
    if digits > MOST_DIGITS or not math.isfinite(number * 10.0**digits):
        return number
    return pc.round(number, digits).as_py()


def to_digits(numbers: pa.Array, digits: pa.Array) -> pa.Array:
    if not is_floating(numbers.type):
        return exact(numbers, digits, "half_to_even")
    rounded = by_row(real, pa.float64(), numbers, digits).cast(numbers.type)
    require(pc.equal(pc.is_finite(rounded), pc.is_finite(numbers)))
    return rounded
