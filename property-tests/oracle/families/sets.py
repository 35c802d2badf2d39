"""Lookups in a literal list.

pyarrow's `is_in` and `index_in` do the looking up, on text that spells each value exactly. On the values themselves
they would keep the two zeros apart, and raise where a member is not of the column's type.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

import pyarrow as pa
from pyarrow.types import is_decimal, is_floating, is_integer, is_temporal

from oracle import casts, grammar, signatures
from oracle.grammar import Form
from oracle.promotion import is_number
from oracle.signatures import Operand, typed
from oracle.values import RefusedError, Value, attempt, holds, pc

Evaluate = Callable[[Form], Operand]


def listed(form: Form) -> pa.Array:
    match form:
        case ["lit", ["list", element], values]:
            to = grammar.data_type(element)
            return pa.array([pa.scalar(None, to) if x == "null" else grammar.scalar(x, to) for x in values], to)
    raise RefusedError("a literal list is needed")


def spelled(array: pa.Array) -> pa.Array:
    if is_temporal(array.type):
        array = signatures.nanoseconds(array)
    exact = is_number(array.type)
    return pa.array(
        [None if x is None else str(Fraction(x) if exact and math.isfinite(x) else x) for x in array.to_pylist()],
        pa.string(),
    )


def as_meant(members: pa.Array, to: pa.DataType) -> pa.Array:
    """A fraction rounds to a float type, and a float beside a decimal is its shortest text."""
    if is_floating(to) and is_number(members.type) and not is_integer(members.type):
        reals = pa.array([None if x is None else float(x) for x in members.to_pylist()], pa.float64())
        return reals.cast(to, safe=False)
    return members


def spelled_beside(members: pa.Array, to: pa.DataType) -> pa.Array:
    if is_decimal(to) and is_floating(members.type):
        texts = members.cast(pa.string()).to_pylist()
        return pa.array(
            [x and (str(Fraction(Decimal(x))) if Decimal(x).is_finite() else x) for x in texts], pa.string()
        )
    return spelled(as_meant(members, to))


def held(members: pa.Array, to: pa.DataType) -> pa.Array:
    """The members as values of a type, with null for those that it lacks."""
    meant = members.cast(pa.string()) if is_decimal(to) and is_floating(members.type) else as_meant(members, to)
    if members.null_count == len(members):
        return pa.nulls(len(members), to)
    converted = attempt(lambda array: casts.cast(array, to), [meant]).array
    return pc.if_else(pc.equal(spelled(converted), spelled_beside(members, to)), converted, None)


def subject_and_members(forms: list[Form], operand: Evaluate, rows: int) -> tuple[Value, pa.Array]:
    members = listed(forms[1])
    given = operand(forms[0])
    subject = Value.of(pa.nulls(rows, members.type)) if given is None else typed(given, rows)
    check_alike(subject.type, members)
    return subject, members


def check_alike(to: pa.DataType, members: pa.Array) -> None:
    if members.null_count < len(members):
        signatures.comparable([Value.of(pa.nulls(0, to)), Value.of(members[:0])], 0)


def index(subject: Value, members: pa.Array, *, skip_nulls: bool = False) -> pa.Array:
    return pc.index_in(spelled(subject.array), spelled_beside(members, subject.type), skip_nulls=skip_nulls)


def is_in_set(forms: list[Form], operand: Evaluate, rows: int) -> Value:
    subject, members = subject_and_members(forms, operand, rows)
    behavior = forms[2][1]
    found = pc.is_in(spelled(subject.array), spelled_beside(members, subject.type), skip_nulls=behavior != "match")
    if behavior in {"emit_null", "inconclusive"}:
        unknown = behavior == "inconclusive" and members.null_count > 0
        found = pc.if_else(found if unknown else subject.array.is_valid(), found, None)
    return Value(found, subject.failed)


def index_in(forms: list[Form], operand: Evaluate, rows: int) -> Value:
    subject, members = subject_and_members(forms, operand, rows)
    return Value(index(subject, members, skip_nulls=forms[2][1] != "match"), subject.failed)


def mapped(subject: Value, old: pa.Array, new: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Which rows are replaced, and by what."""
    keys = spelled(held(old, subject.type)).drop_null()
    if len(new) not in {1, len(old)} or len(keys.unique()) < len(keys) or old.null_count > 1:
        raise RefusedError("the lists do not make a map")
    positions = index(subject, old)
    return positions.is_valid(), new.take(positions if len(new) == len(old) else pc.multiply(positions, 0))


def replace(forms: list[Form], operand: Evaluate, rows: int) -> Value:
    subject, old = subject_and_members(forms, operand, rows)
    given = listed(forms[2])
    check_alike(subject.type, given)
    new = held(given, subject.type)
    if new.null_count > given.null_count:
        raise RefusedError("the type does not hold a replacement")
    found, values = mapped(subject, old, new)
    return Value(pc.if_else(found, values, subject.array), subject.failed)


def replace_strict(forms: list[Form], operand: Evaluate, rows: int) -> Value:
    subject, old = subject_and_members(forms, operand, rows)
    new = listed(forms[2])
    found, values = mapped(subject, old, new)
    if not forms[3:]:
        return Value(values, pc.or_(subject.failed, pc.and_not(subject.array.is_valid(), found)))
    replaced = None if new.null_count == len(new) else Value.of(values)
    chosen, otherwise = signatures.anything([replaced, operand(forms[3])], rows)
    failed = holds(pc.if_else(found, chosen.failed, otherwise.failed))
    return Value(pc.if_else(found, chosen.array, otherwise.array), pc.or_(subject.failed, failed))


FUNCTIONS = {"is_in_set": is_in_set, "index_in": index_in, "replace": replace, "replace_strict": replace_strict}
