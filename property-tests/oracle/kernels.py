"""The kernels that are more than one call of pyarrow. Operands already have their common type."""

import operator
from collections.abc import Callable
from functools import reduce

import pyarrow as pa
from pyarrow.types import is_floating, is_signed_integer, is_unsigned_integer

from oracle.promotion import capped, digits, integer, is_long
from oracle.values import bits, by_row, holds, pc

Kernel = Callable[..., pa.Array]

MOST_PYARROW_DIGITS = 76


def decimal_arithmetic(operation: str, a: pa.Array, b: pa.Array) -> pa.Array:
    (a_whole, a_scale), (b_whole, b_scale) = digits(a.type), digits(b.type)
    if operation == "multiply":
        whole, scale = a_whole + b_whole + 1, a_scale + b_scale
    else:
        whole, scale = max(a_whole, b_whole) + 1, max(a_scale, b_scale)
    to = capped(whole, scale, long=is_long(a.type) or is_long(b.type))
    if whole + scale > MOST_PYARROW_DIGITS:
        return by_row(getattr(operator, operation[:3]), to, a, b)
    # pyarrow refuses a result type of more than 38 digits unless it computes in 256 bits.
    wide = [
        x.cast(pa.decimal256(MOST_PYARROW_DIGITS, x_scale)).cast(pa.decimal256(x_whole + x_scale, x_scale))
        for x, x_whole, x_scale in ((a, a_whole, a_scale), (b, b_whole, b_scale))
    ]
    return pc.call_function(operation, wide).cast(to)


def negate_checked(a: pa.Array) -> pa.Array:
    if is_unsigned_integer(a.type):
        return pc.subtract_checked(pa.scalar(0, a.type), a)
    return pc.negate_checked(a)


def without_zeros(divisor: pa.Array) -> pa.Array:
    """pyarrow raises on an integer divisor of zero."""
    return pc.if_else(pc.equal(divisor, pa.scalar(0, divisor.type)), None, divisor)


def divide(a: pa.Array, b: pa.Array) -> pa.Array:
    if is_floating(a.type):
        return pc.divide(a, b)
    quotient = pc.divide(a, without_zeros(b))
    # pyarrow gives 0 for the least integer over -1.
    return pc.if_else(pc.equal(b, -1), pc.negate(a), quotient) if is_signed_integer(a.type) else quotient


def power(function: str) -> Kernel:
    """pyarrow's wrapping form also raises for a row that is null."""

    def kernel(base: pa.Array, exponent: pa.Array) -> pa.Array:
        return pc.call_function(function, [base, pc.if_else(base.is_valid(), exponent, None).fill_null(0)])

    return lambda base, exponent: pc.if_else(exponent.is_valid(), kernel(base, exponent), None)


def signbit(a: pa.Array) -> pa.Array:
    return pc.less(bits(a), 0)


def is_shift_count(count: pa.Array) -> pa.Array:
    unsigned = integer(count.type.bit_width, signed=False)
    return pc.less(count.view(unsigned), pa.scalar(count.type.bit_width, unsigned))


def shift_left(a: pa.Array, count: pa.Array) -> pa.Array:
    """pyarrow never shifts into the sign, and ignores a count outside the width."""
    unsigned = integer(a.type.bit_width, signed=False)
    shifted = pc.shift_left(a.view(unsigned), count.view(unsigned)).view(a.type)
    return pc.if_else(is_shift_count(count), shifted, pc.bit_wise_xor(a, a))


def shift_right(a: pa.Array, count: pa.Array) -> pa.Array:
    """pyarrow ignores a count that leaves no more than the sign."""
    return by_row(lambda value, by: value >> (by if 0 <= by < 64 else 64), a.type, a, count)


def is_in(a: pa.Array, *members: pa.Array) -> pa.Array:
    """pyarrow's own separates the two zeros."""

    def matches(member: pa.Array) -> pa.Array:
        same = pc.equal(a, member)
        if is_floating(a.type):
            same = pc.or_(same, pc.and_(pc.is_nan(a), pc.is_nan(member)))
        return pc.or_(holds(same), pc.and_(a.is_null(), member.is_null()))

    return reduce(pc.or_, map(matches, members), pa.repeat(False, len(a)))


def case_when(*arguments: pa.Array) -> pa.Array:
    return pc.case_when(pc.make_struct(*arguments[0:-1:2]), *arguments[1::2], arguments[-1])
