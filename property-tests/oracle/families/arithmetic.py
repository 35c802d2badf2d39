"""Arithmetic, transcendental functions, rounding, bits and hashes."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal

import pyarrow as pa
from pyarrow import types
from pyarrow.types import is_decimal, is_floating, is_integer

from oracle import hashes, kernels, rounding, signatures
from oracle.function import Function
from oracle.promotion import capped, integer, is_exact, is_long
from oracle.signatures import Alike
from oracle.values import by_row, pc

MODE = ("round_mode",)
IN_PYARROW = ("exp", "expm1", "atan", "atan2", "sinh", "cosh", "tanh", "asinh")
WITH_CHECKED_TWINS = ("sqrt", "ln", "log2", "log10", "log1p", "sin", "cos", "tan", "asin", "acos", "acosh", "atanh")


def arithmetic(name: str) -> Function:
    def kernel(a: pa.Array, b: pa.Array) -> pa.Array:
        if is_decimal(a.type) or is_decimal(b.type):
            return kernels.decimal_arithmetic(name.removesuffix("_checked"), a, b)
        return pc.call_function(name, [a, b])

    return Function(signatures.arithmetic, kernel)


def sign(a: pa.Array) -> pa.Array:
    """pyarrow gives a narrower integer, and drops the sign of a zero."""
    if is_floating(a.type):
        return pc.if_else(pc.equal(a, 0), a, pc.sign(a))
    return pc.sign(a).cast(a.type if is_integer(a.type) else pa.int32())


def floor_divide(a: pa.Array, b: pa.Array) -> pa.Array:
    if is_floating(a.type):
        return pc.floor(pc.divide(a, b))
    to = capped(a.type.precision, 0, long=is_long(a.type)) if is_decimal(a.type) else a.type
    return by_row(lambda x, y: math.floor(Decimal(x) / y), to, a, kernels.without_zeros(b))


def floor_mod(a: pa.Array, b: pa.Array) -> pa.Array:
    if is_floating(a.type):
        return pc.subtract(a, pc.multiply(floor_divide(a, b), b))
    return by_row(lambda x, y: (x % y + y) % y, a.type, a, kernels.without_zeros(b))


def modulo(a: pa.Array, b: pa.Array) -> pa.Array:
    if is_floating(a.type):
        return by_row(lambda x, y: math.nan if math.isinf(x) or y == 0 else math.fmod(x, y), a.type, a, b)
    rule = operator.mod if is_decimal(a.type) else lambda x, y: int(Decimal(x) % y)
    return by_row(rule, a.type, a, kernels.without_zeros(b))


def in_f64(kernel: kernels.Kernel) -> Function:
    """pyarrow computes an f32 in f32, which loses more bits."""
    return Function(signatures.floats, lambda *xs: kernel(*(x.cast(pa.float64()) for x in xs)).cast(xs[0].type))


def in_python(rule: Callable[..., float]) -> Function:
    return in_f64(lambda *operands: by_row(rule, pa.float64(), *operands))


def logb(x: pa.Array, base: pa.Array) -> pa.Array:
    """pyarrow's own gives the logarithm of zero one sign, whatever the base."""
    return pc.if_else(pc.equal(x, 0), pc.divide(pc.ln(x), pc.ln(base)), pc.logb(x, base))


def cube_root(x: float) -> float:
    """The C library's is several ulps off."""
    if x == 0 or not math.isfinite(x):
        return x
    guess = Decimal(math.copysign(abs(x) ** (1 / 3), x))
    return float((2 * guess + Decimal(x) / guess**2) / 3)


def bit_count(rule: Callable[[str], int]) -> Function:
    def kernel(a: pa.Array) -> pa.Array:
        width = a.type.bit_width
        return by_row(lambda x: rule(format(x % 2**width, f"0{width}b")), pa.uint32(), a)

    return Function(Alike(lambda t: is_integer(t) or types.is_boolean(t), pa.int64()), kernel)


def is_primitive(t: pa.DataType) -> bool:
    return types.is_primitive(t) and not types.is_interval(t)


FUNCTIONS = {
    "add": arithmetic("add"),
    "add_checked": arithmetic("add_checked"),
    "sub": arithmetic("subtract"),
    "subtract_checked": arithmetic("subtract_checked"),
    "mul": arithmetic("multiply"),
    "multiply_checked": arithmetic("multiply_checked"),
    "negate": Function(signatures.numbers, pc.negate),
    "negate_checked": Function(signatures.numbers, kernels.negate_checked),
    "abs": Function(signatures.numbers, pc.abs),
    "abs_checked": Function(signatures.numbers, pc.abs_checked),
    "sign": Function(signatures.numbers, sign),
    "div": Function(signatures.quotient, kernels.divide),
    "divide_checked": Function(signatures.quotient, pc.divide_checked),
    "true_divide": Function(signatures.floats, pc.divide),
    "floor_divide": Function(signatures.numbers, floor_divide),
    "floor_mod": Function(signatures.numbers, floor_mod),
    "modulo": Function(signatures.numbers, modulo),
    "power": Function(signatures.quotient, kernels.power("power")),
    "power_checked": Function(signatures.quotient, kernels.power("power_checked")),
    **{name: in_f64(getattr(pc, name)) for name in IN_PYARROW},
    **{name + twin: in_f64(getattr(pc, name + twin)) for name in WITH_CHECKED_TWINS for twin in ("", "_checked")},
    "logb": in_f64(logb),
    "logb_checked": in_f64(pc.logb_checked),
    "cbrt": in_python(cube_root),
    "hypot": in_python(math.hypot),
    "cot": in_f64(lambda a: pc.divide(1.0, pc.tan(a))),
    "degrees": in_python(math.degrees),
    "radians": in_python(math.radians),
    "floor": Function(signatures.numbers, rounding.whole("down")),
    "ceil": Function(signatures.numbers, rounding.whole("up")),
    "trunc": Function(signatures.numbers, rounding.whole("towards_zero")),
    "round": Function(signatures.numbers, rounding.whole("half_towards_infinity")),
    "round_half_to_even": Function(signatures.numbers, rounding.whole("half_to_even")),
    "round_binary": Function(signatures.with_counts(signatures.numbers), rounding.to_digits, options=MODE),
    "round_sig_figs": Function(signatures.with_counts(signatures.numbers), rounding.to_figures, options=MODE),
    "round_to_multiple": Function(signatures.numbers, rounding.to_multiple, options=MODE),
    "rescale": Function(Alike(is_exact, pa.int64()), rounding.rescale, options=("scale", *MODE)),
    "is_nan": Function(signatures.floats, pc.is_nan),
    "is_finite": Function(signatures.floats, pc.is_finite),
    "is_inf": Function(signatures.floats, pc.is_inf),
    "signbit": Function(signatures.floats, kernels.signbit),
    "bit_and": Function(signatures.integers, pc.bit_wise_and),
    "bit_or": Function(signatures.integers, pc.bit_wise_or),
    "bit_xor": Function(signatures.integers, pc.bit_wise_xor),
    "bit_not": Function(signatures.integers, pc.bit_wise_not),
    "shl": Function(signatures.integers, kernels.shift_left),
    "shr": Function(signatures.integers, kernels.shift_right),
    "shift_left_checked": Function(signatures.integers, pc.shift_left_checked),
    "shift_right_checked": Function(signatures.integers, pc.shift_right_checked),
    "reinterpret": Function(
        signatures.integers, lambda a, signed: a.view(integer(a.type.bit_width, signed=signed)), options=("signed",)
    ),
    "bitwise_count_ones": bit_count(lambda bits: bits.count("1")),
    "bitwise_count_zeros": bit_count(lambda bits: bits.count("0")),
    "bitwise_leading_ones": bit_count(lambda bits: len(bits) - len(bits.lstrip("1"))),
    "bitwise_leading_zeros": bit_count(lambda bits: len(bits) - len(bits.lstrip("0"))),
    "bitwise_trailing_ones": bit_count(lambda bits: len(bits) - len(bits.rstrip("1"))),
    "bitwise_trailing_zeros": bit_count(lambda bits: len(bits) - len(bits.rstrip("0"))),
    "hash": Function(Alike(lambda t: not types.is_nested(t), pa.bool_()), hashes.seeded, options=("seed",)),
    "hash64": Function(Alike(is_primitive, pa.int64()), hashes.hash64),
    "fixed_binary_hash64": Function(
        Alike(lambda t: types.is_string(t) or types.is_binary(t), pa.string()), hashes.fixed_binary_hash64
    ),
    "random": Function(signatures.integers, hashes.random, options=("seed",)),
}
