"""Arithmetic with a temporal operand, in Python's integers: pyarrow's own wraps, and has no intervals."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace

import pyarrow as pa
from pyarrow.types import is_date, is_decimal, is_duration, is_floating, is_integer, is_interval, is_temporal, is_time

from oracle import signatures
from oracle.function import Function
from oracle.grammar import UNIT_DIGITS
from oracle.signatures import Operand
from oracle.temporal import moves
from oracle.temporal.clock import DAY, Moment, counts, each, tick, toward_zero
from oracle.temporal.conversions import with_unit
from oracle.temporal.rules import is_dated, is_zoned
from oracle.values import Constant, RefusedError, Value, by_row, pc, require


def finer(*arrays: pa.Array) -> str:
    return max((getattr(array.type, "unit", "s") for array in arrays), key=UNIT_DIGITS.__getitem__)


def refuse(*arrays: pa.Array) -> pa.Array:
    raise RefusedError(f"no arithmetic on {[array.type for array in arrays]}")


def fieldwise(rule: Callable[..., int], *arrays: pa.Array) -> pa.Array:
    def row(*values: object) -> pa.MonthDayNano:
        return pa.MonthDayNano(list(map(rule, *(x if isinstance(x, tuple) else (x,) * 3 for x in values))))

    return by_row(row, pa.month_day_nano_interval(), *arrays)


def shift(a: pa.Array, b: pa.Array, sign: int) -> pa.Array:
    if is_interval(b.type):
        if is_interval(a.type):
            return fieldwise(lambda x, y: x + sign * y, a, b)
        return moves.add_interval(a, b, sign) if is_dated(a.type) else refuse(a, b)
    if not is_duration(b.type) or not is_temporal(a.type) or is_interval(a.type):
        refuse(a, b)

    def rule(at: Moment, by: Moment) -> int:
        if is_date(a.type) and by.nanos % DAY:
            raise ArithmeticError
        return at.nanos + sign * by.nanos

    return each(rule, a.type if is_date(a.type) else with_unit(a.type, finer(a, b)), a, b)


def add(a: pa.Array, b: pa.Array) -> pa.Array:
    return shift(b, a, 1) if is_dated(b.type) or is_time(b.type) else shift(a, b, 1)


def subtract(a: pa.Array, b: pa.Array) -> pa.Array:
    instants = is_dated(a.type) and is_dated(b.type) and is_zoned(a.type) == is_zoned(b.type)
    if instants or (is_time(a.type) and is_time(b.type)):
        return each(lambda x, y: x.nanos - y.nanos, pa.duration(finer(a, b)), a, b)
    return shift(a, b, -1)


def by_float(rule: Callable[[pa.Array, pa.Array], pa.Array], a: pa.Array, b: pa.Array) -> pa.Array:
    exact = rule(counts(a).cast(pa.float64(), safe=False), b)
    return by_row(lambda x: round(math.inf if math.isnan(x) else x), pa.int64(), exact).view(a.type)


def multiply(a: pa.Array, b: pa.Array) -> pa.Array:
    a, b = (a, b) if is_temporal(a.type) else (b, a)
    if is_interval(a.type) and is_integer(b.type):
        return fieldwise(operator.mul, a, b)
    if is_duration(a.type) and is_floating(b.type):
        return by_float(pc.multiply, a, b)
    return pc.multiply_checked(a, b) if is_duration(a.type) and is_integer(b.type) else refuse(a, b)


def by_integer(rule: Callable[[int, int], int], a: pa.Array, b: pa.Array) -> pa.Array:
    if not (is_duration(a.type) and is_integer(b.type)):
        refuse(a, b)
    return by_row(lambda x, y: rule(x, y) if y else None, pa.int64(), counts(a), b).view(a.type)


def divide(a: pa.Array, b: pa.Array) -> pa.Array:
    if is_duration(a.type) and is_duration(b.type):
        size = tick(pa.duration(finer(a, b)))
        return pc.divide(*(each(lambda x: float(x.nanos // size), pa.float64(), x) for x in (a, b)))
    return by_float(pc.divide, a, b) if is_duration(a.type) and is_floating(b.type) else by_integer(toward_zero, a, b)


def divide_checked(a: pa.Array, b: pa.Array) -> pa.Array:
    quotient = divide(a, b)
    require(each(lambda _, y: (y.nanos if is_duration(b.type) else y) != 0, pa.bool_(), a, b))
    return quotient


def of_durations(rule: Callable[[int, int], int], a: pa.Array, b: pa.Array) -> pa.Array:
    """Both must fit in the finer unit."""
    if not (is_duration(a.type) and is_duration(b.type)):
        refuse(a, b)
    size = tick(pa.duration(finer(a, b)))

    def row(x: Moment, y: Moment) -> int | None:
        return rule(*pa.array([x.nanos // size, y.nanos // size], pa.int64()).to_pylist()) if y.nanos else None

    return each(row, pa.int64(), a, b)


def floor_divide(a: pa.Array, b: pa.Array) -> pa.Array:
    return (of_durations if is_duration(b.type) else by_integer)(operator.floordiv, a, b)


def floor_mod(a: pa.Array, b: pa.Array) -> pa.Array:
    return of_durations(operator.mod, a, b).view(pa.duration(finer(a, b)))


def of_length(rule: Callable[[int], int], a: pa.Array) -> pa.Array:
    """pyarrow's checked forms do not check durations."""
    return each(lambda x: rule(x.nanos), a.type, a) if is_duration(a.type) else refuse(a)


def negate(a: pa.Array) -> pa.Array:
    return fieldwise(lambda x: -x, a) if is_interval(a.type) else of_length(lambda x: -x, a)


KERNELS = {
    **dict.fromkeys(("add", "add_checked"), add),
    **dict.fromkeys(("sub", "subtract_checked"), subtract),
    **dict.fromkeys(("mul", "multiply_checked"), multiply),
    **dict.fromkeys(("div", "true_divide"), divide),
    "divide_checked": divide_checked,
    **dict.fromkeys(("negate", "negate_checked"), negate),
    **dict.fromkeys(("abs", "abs_checked"), lambda a: of_length(abs, a)),
    "floor_divide": floor_divide,
    "floor_mod": floor_mod,
    "sign": lambda a: pc.sign(a) if is_duration(a.type) else refuse(a),
}


def in_unit_of(other: Value, value: Value) -> Value:
    """A literal duration takes the other operand's unit where that loses nothing."""
    if not (isinstance(value, Constant) and is_duration(value.type) and hasattr(other.type, "unit")):
        return value
    nanos = (value.scalar.value or 0) * tick(value.type)
    coarser = tick(other.type) > tick(value.type) and nanos % tick(other.type) == 0
    return value.then(lambda array: array.cast(pa.duration(other.type.unit))) if coarser else value


def widened(value: Value) -> Value:
    to = pa.int64() if is_integer(value.type) else pa.float64()
    is_number = is_integer(value.type) or is_floating(value.type) or is_decimal(value.type)
    return signatures.promoted([value], to)[0] if is_number else value


def extend(name: str, function: Function) -> Function:
    """A function that also takes temporal operands, if it has a meaning for them."""
    if name not in KERNELS:
        return function
    sums = KERNELS[name] in {add, subtract}

    def rule(operands: list[Operand], rows: int) -> list[Value]:
        types = [x.type for x in operands if isinstance(x, Value) and is_temporal(x.type)]
        if not types:
            return function.rule(operands, rows)
        of_null = pa.int64() if not sums else types[0] if is_interval(types[0]) else pa.duration("s")
        values = [widened(signatures.adapted([x], rows, of_null)[0]) for x in operands]
        return [in_unit_of(*values[::-1]), in_unit_of(*values)] if sums else values

    def kernel(*arrays: pa.Array, **options: object) -> pa.Array:
        temporal = any(is_temporal(array.type) for array in arrays)
        return KERNELS[name](*arrays) if temporal else function.kernel(*arrays, **options)

    return replace(function, rule=rule, kernel=kernel)
