"""Comparisons, logic and choices."""

import math
from collections.abc import Iterator

import pyarrow as pa
from pyarrow.types import is_floating

from oracle import kernels, signatures
from oracle.function import Function, Usage
from oracle.kernels import Kernel
from oracle.signatures import Operand
from oracle.values import Value, by_row, holds, pc, require


def until(settles: Kernel) -> Usage:
    def usage(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
        unsettled = True
        for argument in arguments:
            yield unsettled
            unsettled = pc.and_not(unsettled, holds(settles(argument)))

    return usage


def first_true_branch(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
    unsettled = True
    for condition in arguments[0:-1:2]:
        yield unsettled
        yield pc.and_(unsettled, holds(condition))
        unsettled = pc.and_not(unsettled, holds(condition))
    yield unsettled


def chosen_side(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
    yield from (True, holds(arguments[0]), holds(pc.invert(arguments[0])))


def indexed_value(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
    yield True
    for index in range(len(arguments) - 1):
        yield holds(pc.equal(arguments[0], pa.scalar(index, arguments[0].type)))


def index_and_values(operands: list[Operand], rows: int) -> list[Value]:
    return [*signatures.integers(operands[:1], rows), *signatures.anything(operands[1:], rows)]


def choose(index: pa.Array, *values: pa.Array) -> pa.Array:
    """pyarrow's own range check lets the largest i64 through."""
    require(by_row(lambda at: 0 <= at < len(values), pa.bool_(), index))
    return pc.choose(index.cast(pa.int64()), *values)


def same_or_missing(a: pa.Array, b: pa.Array) -> pa.Array:
    return pc.coalesce(pc.equal(a, b), pc.and_(a.is_null(), b.is_null()))


def is_close(a: pa.Array, b: pa.Array, *, abs_tol: float, rel_tol: float, nans_equal: bool) -> pa.Array:
    def close(x: float, y: float) -> bool:
        return math.isclose(x, y, abs_tol=abs_tol, rel_tol=rel_tol) or (nans_equal and math.isnan(x) and math.isnan(y))

    return by_row(close, pa.bool_(), a, b)


def is_nan(a: pa.Array) -> pa.Array:
    return holds(pc.is_nan(a)) if is_floating(a.type) else pa.repeat(False, len(a))


def number_and_filler(operands: list[Operand], rows: int) -> list[Value]:
    signatures.floats(operands[:1], rows)
    return signatures.anything(operands[::-1], rows)[::-1]


def value_and_compared(operands: list[Operand], rows: int) -> list[Value]:
    return [signatures.typed(operands[0], rows), *signatures.comparable(operands, rows)]


FUNCTIONS = {
    "eq": Function(signatures.comparable, pc.equal),
    "ne": Function(signatures.comparable, pc.not_equal),
    "lt": Function(signatures.comparable, pc.less),
    "le": Function(signatures.comparable, pc.less_equal),
    "gt": Function(signatures.comparable, pc.greater),
    "ge": Function(signatures.comparable, pc.greater_equal),
    "eq_missing": Function(signatures.comparable, same_or_missing),
    "ne_missing": Function(signatures.comparable, lambda a, b: pc.invert(same_or_missing(a, b))),
    "is_close": Function(signatures.floats, is_close, options=("abs_tol", "rel_tol", "nans_equal")),
    "is_in": Function(signatures.comparable, kernels.is_in),
    "and": Function(signatures.booleans, pc.and_),
    "or": Function(signatures.booleans, pc.or_),
    "not": Function(signatures.booleans, pc.invert),
    "and_kleene": Function(signatures.booleans, pc.and_kleene, until(pc.invert)),
    "or_kleene": Function(signatures.booleans, pc.or_kleene, until(holds)),
    "xor": Function(signatures.booleans, pc.xor),
    "and_not": Function(signatures.booleans, pc.and_not),
    "and_not_kleene": Function(signatures.booleans, pc.and_not_kleene, until(pc.invert)),
    "is_null_or_nan": Function(signatures.anything, lambda a: pc.is_null(a, nan_is_null=True)),
    "true_unless_null": Function(signatures.anything, pc.true_unless_null),
    "fill_nan": Function(
        number_and_filler, lambda a, b: pc.if_else(is_nan(a), b, a), until(lambda a: pc.invert(is_nan(a)))
    ),
    "null_if": Function(value_and_compared, lambda value, a, b: pc.if_else(holds(pc.equal(a, b)), None, value)),
    "choose": Function(index_and_values, choose, indexed_value),
    "is_null": Function(signatures.anything, pc.is_null),
    "is_valid": Function(signatures.anything, pc.is_valid),
    "coalesce": Function(signatures.anything, pc.coalesce, until(pc.is_valid)),
    "fill_null": Function(signatures.anything, pc.fill_null, until(pc.is_valid)),
    "if_else": Function(signatures.branches, pc.if_else, chosen_side),
    "case_when": Function(signatures.branches, kernels.case_when, first_true_branch),
}
