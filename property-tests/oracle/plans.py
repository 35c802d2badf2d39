"""Runs plan JSON one whole step at a time, with no optimization."""

from typing import Any

import pyarrow as pa
from pyarrow.types import is_dictionary, is_floating

from oracle import aggregates, grammar
from oracle.aggregates import Groups
from oracle.expressions import Scope
from oracle.values import RefusedError, bits, by_row, flip_negative, holds, pc

Plan = dict[str, Any]


def plain(table: pa.Table) -> pa.Table:
    """The table without dictionaries, and with one layout of strings."""

    def decoded(t: pa.DataType) -> pa.DataType:
        if is_dictionary(t):
            return decoded(t.value_type)
        return pa.string() if t in {pa.large_string(), pa.string_view()} else t

    return table.cast(pa.schema([(field.name, decoded(field.type)) for field in table.schema]))


def run(plan: Plan, source: pa.Table) -> pa.Table:
    if plan["op"] == "scan":
        return source.select(plan.get("columns", source.column_names))
    table = run(plan["input"], source)
    match plan["op"]:
        case "filter":
            return filtered(table, plan["predicate"])
        case "select":
            return pa.table(computed(table, plan["exprs"]))
        case "with_columns":
            before = dict(zip(table.column_names, table.columns, strict=True))
            return pa.table(before | computed(table, plan["exprs"]))
        case "aggregate":
            return pa.table(reduced(table, Groups(pa.repeat(0, table.num_rows), 1), plan["aggs"]))
        case "group_by":
            return densely_grouped(table, plan) if "dense" in plan else grouped(table, plan)
        case "sort":
            return ordered(table, plan["by"])
        case "limit":
            return sliced(table, plan["offset"], plan["count"])
        case "unique":
            return distinct(table, plan.get("subset", table.column_names), plan["keep"])
        case "reverse":
            return table.take(pa.arange(table.num_rows - 1, -1, -1))
        case "with_row_index":
            return table.add_column(0, plan["name"], pa.arange(plan["offset"], plan["offset"] + table.num_rows))
        case "unordered":
            return table
    raise ValueError(f"no op {plan['op']}")


def column(table: pa.Table, text: str) -> pa.Array:
    return Scope(table).column(grammar.parse(text))


def computed(table: pa.Table, exprs: list[list[str]]) -> dict[str, pa.Array]:
    return {name: column(table, text) for name, text in exprs}


def filtered(table: pa.Table, predicate: str) -> pa.Table:
    condition = column(table, predicate)
    if condition.type != pa.bool_():
        raise RefusedError(f"a filter on {condition.type}")
    return table.filter(holds(condition))


def reduced(table: pa.Table, groups: Groups, aggs: list[list[str]]) -> dict[str, pa.Array]:
    def form(function: str, *texts: str) -> grammar.Form:
        arguments = list(map(grammar.parse, texts))
        return arguments[0] if function == "expr" else [function if texts else "len", *arguments]

    return {name: Scope(table, groups).column(form(f, *texts)) for f, name, *texts in aggs}


def grouped(table: pa.Table, plan: Plan) -> pa.Table:
    keys = {name: aggregates.normalized(key) for name, key in computed(table, plan["keys"]).items()}
    groups = aggregates.by_keys(list(keys.values()))
    firsts = groups.reduce("min", pa.arange(0, table.num_rows))
    leaders = {name: key.take(firsts) for name, key in keys.items()}
    return pa.table(leaders | reduced(table, groups, plan["aggs"]))


def densely_grouped(table: pa.Table, plan: Plan) -> pa.Table:
    [(name, text)] = plan["keys"]
    slots = range(plan["dense"])
    table = table.filter(holds(by_row(lambda key: key in slots, pa.bool_(), column(table, text))))
    groups = Groups(column(table, text).cast(pa.int64()), len(slots))
    return pa.table({name: pa.array(slots, pa.int32())} | reduced(table, groups, plan["aggs"]))


def sliced(table: pa.Table, offset: int, count: int) -> pa.Table:
    start = offset + table.num_rows if offset < 0 else offset
    first, end = (min(max(row, 0), table.num_rows) for row in (start, start + count))
    return table.slice(first, end - first)


def distinct(table: pa.Table, subset: list[str], keep: str) -> pa.Table:
    groups = aggregates.by_keys([aggregates.normalized(table[name].combine_chunks()) for name in subset])
    first, last = (groups.reduce(end, pa.arange(0, table.num_rows)) for end in ("min", "max"))
    rows = {"first": first, "last": last, "none": first.filter(pc.equal(first, last))}[keep]
    return table.take(rows.sort())


def ordered(table: pa.Table, keys: list[Plan]) -> pa.Table:
    """One stable sort for each key, the last first, since pyarrow places all keys' nulls alike."""
    rows = pa.arange(0, table.num_rows)
    for key in reversed(keys):
        values = column(table, key["expr"]) if "expr" in key else table[key["column"]].combine_chunks()
        order = pc.array_sort_indices(
            sortable(values, key["float_order"]).take(rows),
            order="descending" if key["descending"] else "ascending",
            null_placement="at_start" if key["nulls"] == "first" else "at_end",
        )
        rows = rows.take(order)
    return table.take(rows)


def sortable(values: pa.Array, float_order: str) -> pa.Array:
    """pyarrow has only the `ieee` order, so the others sort integers."""
    if not is_floating(values.type) or float_order == "ieee":
        return values
    return flip_negative(bits(values if float_order == "total" else aggregates.normalized(values)))
