"""Functions of strings whose other arguments pyarrow takes as options, one for a whole column."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow as pa
from pyarrow.types import is_binary, is_string

from oracle import signatures
from oracle.function import Function
from oracle.grammar import Form
from oracle.kernels import Kernel
from oracle.signatures import Operand, Rule
from oracle.values import RefusedError, Value, pc


def takes(kinds: str) -> Rule:
    """A letter for each operand: `s` is a string, `b` that or binary, `p` a part of the first, and `i` an integer.

    The last letter serves for any further operands.
    """

    def rule(operands: list[Operand], rows: int) -> list[Value]:
        values: list[Value] = []
        for kind, operand in zip(kinds.ljust(len(operands), kinds[-1]), operands, strict=True):
            if kind == "i":
                values += signatures.promoted(signatures.integers([operand], rows), pa.int64())
                continue
            [value] = signatures.adapted([operand], rows, pa.string())
            may_be_binary = kind == "b" or (kind == "p" and is_binary(values[0].type))
            if not (is_string(value.type) or (may_be_binary and is_binary(value.type))):
                raise RefusedError(f"{value.type} is not accepted")
            values += [value.then(partial(pc.cast, target_type=values[0].type)) if kind == "p" else value]
        return values

    return rule


def literal(form: Form) -> str:
    match form:
        case tuple((text,)) | ["str", (text,)]:
            return text
    raise RefusedError("a literal string is needed")


class OfLiterals(Function):
    """The operands after the first are literal strings, which the kernel gets as Python's."""

    def __call__(self, forms: list[Form], operand: Callable[[Form], Operand], rows: int) -> Value:
        count = len(forms) - len(self.options)
        texts = [literal(form) for form in forms[1:count]]
        bound = Function(
            self.rule, lambda array, **options: self.kernel(array, *texts, **options), options=self.options
        )
        return bound([forms[0], *forms[count:]], operand, rows)


class Search(Function):
    """Its pattern may be a column, unless it ignores case."""

    def __call__(self, forms: list[Form], operand: Callable[[Form], Operand], rows: int) -> Value:
        if ["ignore_case", "true"] in forms:
            literal(forms[1])
        return super().__call__(forms, operand, rows)


def for_each_value(kernel: Kernel, to: pa.DataType | None = None) -> Kernel:
    """Calls a kernel once for each distinct row of the later arguments. The result has the first one's type or `to`."""

    def run(subject: pa.Array, *others: pa.Array, **options: object) -> pa.Array:
        groups: dict[tuple[Any, ...], list[int]] = defaultdict(list)
        for row, values in enumerate(zip(*(array.to_pylist() for array in (subject, *others)), strict=True)):
            if None not in values:
                groups[values[1:]].append(row)
        results: list[Any] = [None] * len(subject)
        for values, rows in groups.items():
            for row, result in zip(rows, kernel(subject.take(rows), *values, **options).to_pylist(), strict=True):
                results[row] = result
        return pa.array(results, to or subject.type)

    return run
