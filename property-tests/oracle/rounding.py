"""Rounding. Integers and decimals go through Python's decimals, since pyarrow refuses digits that its type lacks."""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal

import pyarrow as pa
from pyarrow.types import is_floating, is_integer

from oracle.kernels import Kernel
from oracle.promotion import capped, digits, is_long
from oracle.values import by_row, pc, require

# Python's name for each mode, below zero and above.
MODES = {
    "down": (decimal.ROUND_FLOOR, decimal.ROUND_FLOOR),
    "up": (decimal.ROUND_CEILING, decimal.ROUND_CEILING),
    "towards_zero": (decimal.ROUND_DOWN, decimal.ROUND_DOWN),
    "towards_infinity": (decimal.ROUND_UP, decimal.ROUND_UP),
    "half_down": (decimal.ROUND_HALF_UP, decimal.ROUND_HALF_DOWN),
    "half_up": (decimal.ROUND_HALF_DOWN, decimal.ROUND_HALF_UP),
    "half_towards_zero": (decimal.ROUND_HALF_DOWN, decimal.ROUND_HALF_DOWN),
    "half_towards_infinity": (decimal.ROUND_HALF_UP, decimal.ROUND_HALF_UP),
    "half_to_even": (decimal.ROUND_HALF_EVEN, decimal.ROUND_HALF_EVEN),
}
MOST_EXACT_DIGITS = 10

Number = int | Decimal


def integral(number: Decimal, mode: str) -> Decimal:
    if mode == "half_to_odd":
        return integral(number + 1, "half_to_even") - 1
    return number.to_integral_value(MODES[mode][number > 0])


def exact(numbers: pa.Array, counts: pa.Array, step: Callable[[Number, int], Decimal], mode: str) -> pa.Array:
    def rule(number: Number, count: int) -> Number:
        rounded = integral(number / step(number, count), mode) * step(number, count)
        return int(rounded) if is_integer(numbers.type) else rounded.quantize(Decimal(number))

    return by_row(rule, numbers.type, numbers, counts)


def unit(kept: int) -> Decimal:
    return Decimal(10) ** -max(-99, min(99, kept))


def whole(mode: str) -> Kernel:
    return lambda a: to_digits(a, pa.repeat(0, len(a)), mode)


def below_half(number: float, step: float, mode: str) -> float:
    """pyarrow keeps a number whose quotient by the step is zero, and takes the float just above -0.5 for a tie."""
    away = pc.round(math.copysign(0.25, number), 0, mode).as_py() != 0 and number != 0
    return math.copysign(step if away else 0, number)


def real(number: float, kept: int, mode: str) -> float:
    """pyarrow raises where the scaled value overflows, and its powers of ten have only the bits of an f32."""
    power = float(f"1e{abs(kept)}")
    scaled = number * power if kept >= 0 else number / power
    if not math.isfinite(scaled):
        return number
    if abs(scaled) < 1 / 2:
        return below_half(number, power if kept < 0 else 1 / power, mode)
    if abs(kept) <= MOST_EXACT_DIGITS:
        return pc.round(number, kept, mode).as_py()
    rounded = pc.round(scaled, 0, mode).as_py()
    return number if rounded == scaled else rounded / power if kept >= 0 else rounded * power


def reals(rule: Callable[..., float], numbers: pa.Array, others: pa.Array) -> pa.Array:
    rounded = by_row(rule, pa.float64(), numbers, others).cast(numbers.type)
    require(pc.equal(pc.is_finite(rounded), pc.is_finite(numbers)))
    return rounded


def to_digits(numbers: pa.Array, kept: pa.Array, round_mode: str) -> pa.Array:
    if is_floating(numbers.type):
        return reals(lambda number, count: real(number, count, round_mode), numbers, kept)
    return exact(numbers, kept, lambda _, count: unit(count), round_mode)


def to_figures(numbers: pa.Array, figures: pa.Array, round_mode: str) -> pa.Array:
    def kept(number: float | Number, count: int) -> int:
        return min(count, 999) - 1 - Decimal(str(number)).adjusted()

    require(pc.if_else(numbers.is_valid(), pc.greater(figures, 0), None))
    return to_digits(numbers, by_row(kept, pa.int64(), numbers, figures), round_mode)


def to_multiple(numbers: pa.Array, multiples: pa.Array, round_mode: str) -> pa.Array:
    def rule(number: float, multiple: float) -> float:
        value, step = pa.scalar(number, numbers.type), pa.scalar(multiple, numbers.type)
        quotient = pc.divide(value, step).as_py()
        if abs(quotient) < 1 / 2:
            return below_half(number, multiple, round_mode)
        return pc.round_to_multiple(value, step, round_mode).as_py() if math.isfinite(quotient) else number

    require(by_row(lambda _, multiple: 0 < float(multiple) < math.inf, pa.bool_(), numbers, multiples))
    if is_floating(numbers.type):
        return reals(rule, numbers, multiples)
    return exact(numbers, multiples, lambda _, multiple: Decimal(multiple), round_mode)


def rescale(numbers: pa.Array, scale: int, round_mode: str) -> pa.Array:
    before, after = digits(numbers.type)
    to = capped(before + (scale < after), scale, long=is_long(numbers.type))
    return by_row(lambda x: integral(Decimal(x).scaleb(scale), round_mode).scaleb(-scale), to, numbers)
