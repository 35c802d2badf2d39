"""Evaluates an expression on a table's rows, or on its groups."""

from dataclasses import dataclass

import pyarrow as pa

from oracle import aggregates, casts, grammar
from oracle.functions import FUNCTIONS
from oracle.grammar import Form
from oracle.signatures import Operand, typed
from oracle.values import Constant, Text, Value, attempt, pc


@dataclass(frozen=True)
class Scope:
    """With `groups`, an expression gives one value for each group."""

    table: pa.Table
    groups: aggregates.Groups | None = None

    @property
    def rows(self) -> int:
        return self.table.num_rows if self.groups is None else self.groups.count

    def column(self, form: Form) -> pa.Array:
        return typed(self.operand(form), self.rows).used()

    def operand(self, form: Form) -> Operand:
        match form:
            case tuple((text,)):
                return Text(pa.repeat(pa.scalar(text), self.rows), pa.repeat(False, self.rows), text)
            case ["col", (name,)]:
                return Value.of(self.table[name].combine_chunks())
            case ["as", _, inner]:
                return self.operand(inner)
            case ["cast" | "try_cast" as head, inner, to, *options]:
                allowed = frozenset(name for name, value in options if value == "true")
                return self.cast(inner, grammar.data_type(to), allowed, strict=head == "cast")
            case [head, *arguments] if head in FUNCTIONS:
                return FUNCTIONS[head](arguments, self.operand, self.rows)
            case [head, *argument] if head in aggregates.AGGREGATES:
                assert self.groups is not None
                values = Scope(self.table).column(["null"] if head == "len" else argument[0])
                return Value.of(aggregates.compute(head, values, self.groups, argument[1:]))
        return self.literal(form)

    def literal(self, form: Form) -> Operand:
        match form:
            case ["null"]:
                return None
            case ["int", text]:
                return int(text)
            case ["float", text]:
                return float(text)
            case ["null", to]:
                value = pa.scalar(None, grammar.data_type(to))
            case ["lit", to, text]:
                value = grammar.scalar(text, grammar.data_type(to))
            case _:
                value = grammar.scalar(form[-1], grammar.data_type(form[:-1]))
        return Constant(pa.repeat(value, self.rows), pa.repeat(False, self.rows), value)

    def cast(self, form: Form, to: pa.DataType, allowed: casts.Allowed, *, strict: bool) -> Value:
        if form[0] == "null":
            return Value.of(pa.nulls(self.rows, to))
        source = typed(self.operand(form), self.rows)
        casts.check_exists(source.type, to)
        result = attempt(lambda array: casts.cast(array, to, allowed), [source.array])
        return Value(result.array, pc.or_(source.failed, result.failed) if strict else source.failed)
