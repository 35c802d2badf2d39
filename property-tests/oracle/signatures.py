"""Type rules: each checks a call's operands, and brings them to the types that its kernel takes."""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa
from pyarrow.types import is_boolean, is_decimal, is_floating, is_integer, is_interval, is_string, is_temporal

from oracle import casts, promotion
from oracle.grammar import units_per_day
from oracle.promotion import Untyped, common, is_exact, is_number
from oracle.temporal.clock import counts
from oracle.values import RefusedError, Text, Value, by_row, pc

Operand = Value | Untyped
Rule = Callable[[list[Operand], int], list[Value]]

# Holds every value of every integer and decimal type.
WIDEST = pa.decimal256(76, 38)


def typed(operand: Operand, rows: int) -> Value:
    if isinstance(operand, Value):
        return operand
    return Value.of(pa.repeat(promotion.alone(operand), rows))


def adapted(operands: list[Operand], rows: int, fallback: pa.DataType) -> list[Value]:
    anchors = [operand.type for operand in operands if isinstance(operand, Value)]
    anchors = anchors or [typed(x, 0).type for x in operands if x is not None] or [fallback]
    try:
        anchor = common(anchors)
    except RefusedError:
        anchor = anchors[0]
    return [x if isinstance(x, Value) else Value.of(pa.repeat(promotion.beside(x, anchor), rows)) for x in operands]


def promoted(values: list[Value], to: pa.DataType) -> list[Value]:
    return [value.then(lambda array: casts.promote(array, to)) for value in values]


def types_of(values: list[Value]) -> list[pa.DataType]:
    return [value.type for value in values]


@dataclass(frozen=True)
class Alike:
    """Operands meet in their common type. `fallback` is that of a null with nothing beside it."""

    accepts: Callable[[pa.DataType], bool]
    fallback: pa.DataType

    def __call__(self, operands: list[Operand], rows: int) -> list[Value]:
        values = adapted(operands, rows, self.fallback)
        to = common(types_of(values))
        if not self.accepts(to):
            raise RefusedError(f"{to} is not accepted")
        return promoted(values, to)


anything = Alike(lambda _: True, pa.bool_())
booleans = Alike(is_boolean, pa.bool_())
strings = Alike(is_string, pa.string())
integers = Alike(is_integer, pa.int64())
numbers = Alike(is_number, pa.int64())


def with_counts(first: Rule) -> Rule:
    """The operands after the first are integers, each on its own."""

    def rule(operands: list[Operand], rows: int) -> list[Value]:
        numbers = [integers([operand], rows)[0] for operand in operands[1:]]
        return [*first(operands[:1], rows), *promoted(numbers, pa.int64())]

    return rule


def with_text(first: Rule, check: Callable[[str, pa.DataType], object] = lambda *_: None) -> Rule:
    """The second operand is a literal string."""

    def rule(operands: list[Operand], rows: int) -> list[Value]:
        [subject], text = first(operands[:1], rows), operands[1]
        if not isinstance(text, Text):
            raise RefusedError("a literal string is needed")
        check(text.literal, subject.type)
        return [subject, text]

    return rule


def arithmetic(operands: list[Operand], rows: int) -> list[Value]:
    """As `numbers`, but decimals keep their own scales."""
    values = adapted(operands, rows, pa.int64())
    return values if is_decimal(common(types_of(values))) else numbers(operands, rows)


def floats(operands: list[Operand], rows: int) -> list[Value]:
    if any(isinstance(x, Value) and is_decimal(x.type) for x in operands):
        values = [adapted([operand], rows, pa.float64())[0] for operand in operands]
    else:
        values = adapted(operands, rows, pa.float64())
    types = types_of(values)
    if not all(map(is_number, types)):
        raise RefusedError(f"{types} are not numbers")
    return promoted(values, common(types) if any(map(is_floating, types)) else pa.float64())


def quotient(operands: list[Operand], rows: int) -> list[Value]:
    whole = all(map(is_integer, types_of(adapted(operands, rows, pa.int64()))))
    return (integers if whole else floats)(operands, rows)


def comparable(operands: list[Operand], rows: int) -> list[Value]:
    """pyarrow raises where no type holds both sides, so exact values meet in a wide decimal."""
    values = adapted(operands, rows, pa.int64())
    if all(map(is_exact, types_of(values))):
        return [value.then(lambda array: array.cast(WIDEST)) for value in values]
    to = common(types_of(values))
    return [value.then(nanoseconds) for value in values] if is_temporal(to) else promoted(values, to)


def nanoseconds(times: pa.Array) -> pa.Array:
    """Intervals order by their fields in turn."""
    if is_interval(times.type):
        return by_row(lambda x: (x.months * 2**32 + x.days) * 2**64 + x.nanoseconds, pa.decimal256(40, 0), times)
    each = units_per_day(pa.timestamp("ns")) // units_per_day(times.type)
    wide = pa.decimal256(19, 0)
    return pc.multiply(counts(times).cast(wide), pa.scalar(each, wide))


def branches(operands: list[Operand], rows: int) -> list[Value]:
    conditions = booleans(operands[0:-1:2], rows)
    *chosen, otherwise = anything([*operands[1::2], operands[-1]], rows)
    return [*(x for pair in zip(conditions, chosen, strict=True) for x in pair), otherwise]
