"""Evaluates the functions of whole columns, on a table or on each of its groups in turn.

A value is an array, or a scalar where an expression has a single one.
"""

import json
from typing import Any

import pyarrow as pa

from oracle import aggregates, grammar
from oracle.columns import distinct, moving, positions, reductions
from oracle.columns.common import split
from oracle.grammar import Form
from oracle.values import RowsFailedError, pc

# An array, a scalar, a sort key or a literal list.
Argument = Any

# Each takes its arguments' values, and then the grammar's options by name.
FUNCTIONS = distinct.FUNCTIONS | moving.FUNCTIONS | positions.FUNCTIONS | reductions.FUNCTIONS
NAMES = ["over", "require", *FUNCTIONS]


def run(text: str, by: str | None, table: pa.Table) -> pa.Table:
    form = grammar.parse(text)
    try:
        if by is None:
            return pa.table({"result": many(evaluate(form, table), 1)})
        results = [evaluate(form, table.take(rows)) for rows in split(table[by].combine_chunks())]
    except (pa.ArrowInvalid, pa.ArrowIndexError, pa.ArrowKeyError, ArithmeticError) as error:
        raise RowsFailedError([]) from error
    if isinstance(results[0], pa.Scalar):
        return pa.table({"result": pa.concat_arrays([many(result, 1) for result in results])})
    return pa.table({"result": aggregates.lists(results, results[0].type)})


def many(value: pa.Array | pa.Scalar, count: int) -> pa.Array:
    return pa.repeat(value, count) if isinstance(value, pa.Scalar) else value


def evaluate(form: Form, table: pa.Table) -> Argument:
    match form:
        case ["col", (name,)]:
            return table[name].combine_chunks()
        case ["int" | "float", text]:
            return pa.scalar(json.loads(text))
        case ["lit", _, values]:
            return [value[0] if isinstance(value, tuple) else float(value) for value in values]
        case ["over", inner, *keys]:
            return over(inner, keys, table)
        case ["require", [function, values, *own], *options]:
            return reductions.required(function, evaluate(values, table), **(named(own) | named(options)))
    parts = form[1:]
    arguments = [evaluate(part, table) for part in parts if not is_option(part)]
    return FUNCTIONS[form[0]](*arguments, **named(list(filter(is_option, parts))))


def is_option(part: Form) -> bool:
    return (
        len(part) == len(["name", "value"]) and part[0] not in {"col", "int", "float"} and not isinstance(part[1], list)
    )


def named(options: list[Form]) -> dict[str, Any]:
    return {name: value[0] if isinstance(value, tuple) else aggregates.option(value) for name, value in options}


def over(inner: Form, keys: list[Form], table: pa.Table) -> pa.Array:
    """The first key makes the partitions, and the others order them."""
    places, results = [], []
    for own in split(evaluate(keys[0], table)):
        order = [evaluate(key, table.take(own)) for key in keys[1:]]
        rows = own.take(positions.ordering(*order)) if order else own
        result = many(evaluate(inner, table.take(rows)), 1)
        if len(result) not in {1, len(rows)}:
            raise ArithmeticError
        places.append(rows)
        results.append(many(result[0], len(rows)) if len(result) == 1 else result)
    return pc.scatter(pa.concat_arrays(results), pa.concat_arrays(places))
