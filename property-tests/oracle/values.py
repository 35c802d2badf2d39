"""Columns that remember which of their rows have failed."""

import decimal
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute

# pyarrow makes its compute functions at import time, so a type checker cannot see them.
pc: Any = pyarrow.compute

# The value of one of the grammar's options, whose type only its name tells.
Option = Any

# Python's decimals round to 28 digits by default. No exact result here needs more than this.
decimal.getcontext().prec = 2000


class RefusedError(Exception):
    """The plan does not type-check."""


class RowsFailedError(Exception):
    """A step used a value that could not be computed."""

    def __init__(self, rows: list[int]) -> None:
        super().__init__(rows)
        self.rows = rows


@dataclass(frozen=True)
class Value:
    """An expression's result. A row that has failed raises only if a step uses it."""

    array: pa.Array
    failed: pa.Array

    @staticmethod
    def of(array: pa.Array) -> "Value":
        return Value(array, pa.repeat(False, len(array)))

    @property
    def type(self) -> pa.DataType:
        return self.array.type

    def then(self, kernel: Callable[[pa.Array], pa.Array]) -> "Value":
        result = attempt(kernel, [self.array])
        return Value(result.array, pc.or_(self.failed, result.failed))

    def used(self) -> pa.Array:
        if self.failed.true_count:
            raise RowsFailedError(pc.indices_nonzero(self.failed).to_pylist())
        return self.array


@dataclass(frozen=True)
class Text(Value):
    """A literal string, which is known even where there are no rows."""

    literal: str


@dataclass(frozen=True)
class Constant(Value):
    """A literal that has a type of its own."""

    scalar: pa.Scalar


def attempt(kernel: Callable[..., pa.Array], arrays: list[pa.Array]) -> Value:
    """Runs a kernel, and again one row at a time if it raises, to learn which rows fail."""
    try:
        return Value.of(kernel(*arrays))
    except (pa.ArrowInvalid, ArithmeticError):
        null = pa.nulls(1, kernel(*(array[:0] for array in arrays)).type)
    results = []
    for row in range(len(arrays[0])):
        try:
            results.append(kernel(*(array.slice(row, 1) for array in arrays)))
        except (pa.ArrowInvalid, ArithmeticError):
            results.append(null)
    return Value(pa.concat_arrays(results), pa.array([result is null for result in results]))


def by_row(rule: Callable[..., object], to: pa.DataType, *arrays: pa.Array) -> pa.Array:
    """Applies a Python function to the rows that hold no null."""
    rows = zip(*(array.to_pylist() for array in arrays), strict=True)
    return pa.array([None if None in row else rule(*row) for row in rows], to)


def require(holds: pa.Array) -> None:
    if holds.false_count:
        raise ArithmeticError


def holds(condition: pa.Array) -> pa.Array:
    return condition.fill_null(False)


def bits(floats: pa.Array) -> pa.Array:
    return floats.view(pa.int32() if floats.type == pa.float32() else pa.int64())


def flip_negative(words: pa.Array) -> pa.Array:
    """Maps the bits of floats to integers that sort in IEEE 754's total order, and back."""
    magnitude = pa.scalar(2 ** (words.type.bit_width - 1) - 1, words.type)
    return pc.if_else(pc.less(words, 0), pc.bit_wise_xor(words, magnitude), words)
