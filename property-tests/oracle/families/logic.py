"""Comparisons, logic and choices."""

from collections.abc import Iterator

import pyarrow as pa

from oracle import kernels, signatures
from oracle.function import Function, Usage
from oracle.kernels import Kernel
from oracle.values import holds, pc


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


FUNCTIONS = {
    "eq": Function(signatures.comparable, pc.equal),
    "ne": Function(signatures.comparable, pc.not_equal),
    "lt": Function(signatures.comparable, pc.less),
    "le": Function(signatures.comparable, pc.less_equal),
    "gt": Function(signatures.comparable, pc.greater),
    "ge": Function(signatures.comparable, pc.greater_equal),
    "is_in": Function(signatures.comparable, kernels.is_in),
    "and": Function(signatures.booleans, pc.and_),
    "or": Function(signatures.booleans, pc.or_),
    "not": Function(signatures.booleans, pc.invert),
    "and_kleene": Function(signatures.booleans, pc.and_kleene, until(pc.invert)),
    "or_kleene": Function(signatures.booleans, pc.or_kleene, until(holds)),
    "is_null": Function(signatures.anything, pc.is_null),
    "is_valid": Function(signatures.anything, pc.is_valid),
    "coalesce": Function(signatures.anything, pc.coalesce, until(pc.is_valid)),
    "fill_null": Function(signatures.anything, pc.fill_null, until(pc.is_valid)),
    "if_else": Function(signatures.branches, pc.if_else, chosen_side),
    "case_when": Function(signatures.branches, kernels.case_when, first_true_branch),
}
