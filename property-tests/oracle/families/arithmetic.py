"""Arithmetic, rounding and bits."""

import pyarrow as pa
from pyarrow.types import is_decimal

from oracle import kernels, rounding, signatures
from oracle.function import Function
from oracle.values import pc


def arithmetic(name: str) -> Function:
    def kernel(a: pa.Array, b: pa.Array) -> pa.Array:
        if is_decimal(a.type) or is_decimal(b.type):
            return kernels.decimal_arithmetic(name.removesuffix("_checked"), a, b)
        return pc.call_function(name, [a, b])

    return Function(signatures.arithmetic, kernel)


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
    "div": Function(signatures.quotient, kernels.divide),
    "true_divide": Function(signatures.floats, pc.divide),
    "floor_divide": Function(signatures.integers_or_floats, kernels.floor_divide),
    "floor_mod": Function(signatures.integers_or_floats, kernels.floor_mod),
    "sqrt": Function(signatures.floats, pc.sqrt),
    "exp": Function(signatures.floats, pc.exp),
    "ln": Function(signatures.floats, pc.ln),
    "power": Function(signatures.quotient, kernels.power("power")),
    "power_checked": Function(signatures.quotient, kernels.power("power_checked")),
    "round": Function(signatures.numbers, rounding.whole("half_towards_infinity")),
    "round_half_to_even": Function(signatures.numbers, rounding.whole("half_to_even")),
    "round_binary": Function(signatures.with_counts(signatures.numbers), rounding.to_digits),
    "is_nan": Function(signatures.floats, pc.is_nan),
    "signbit": Function(signatures.floats, kernels.signbit),
    "bit_and": Function(signatures.integers, pc.bit_wise_and),
    "bit_or": Function(signatures.integers, pc.bit_wise_or),
    "bit_xor": Function(signatures.integers, pc.bit_wise_xor),
    "bit_not": Function(signatures.integers, pc.bit_wise_not),
    "shl": Function(signatures.integers, kernels.shift_left),
    "shr": Function(signatures.integers, kernels.shift_right),
}
