"""Joins by Acero. Each side is a run of one table's rows, and the result is pairs of row numbers."""

from typing import Any

import pyarrow as pa

from oracle import aggregates
from oracle.values import pc

Join = dict[str, Any]

KINDS = {
    "inner": "inner",
    "left": "left outer",
    "right": "right outer",
    "full": "full outer",
    "semi": "left semi",
    "anti": "left anti",
}


def side(table: pa.Table, join: Join, name: str) -> pa.Table:
    """The keys, and a column `name` of each row's number in the whole table."""
    keys = {key: aggregates.normalized(table[key].combine_chunks()) for key in join["keys"]}
    return pa.table(keys | {name: pa.arange(0, table.num_rows)}).slice(*join[name])


def pairs(join: Join, table: pa.Table) -> pa.Table:
    left, right = side(table, join, "l"), side(table, join, "r")
    if "within" in join:
        joined = as_of(left, right, join["keys"], join["within"])
    else:
        residual = pc.field("l") < pc.field("r") if join["residual"] else None
        joined = left.join(right, join["keys"], join_type=KINDS[join["how"]], filter_expression=residual)
    numbers = [name for name in ("l", "r") if name in joined.column_names]
    return joined.select(numbers).sort_by([(name, "ascending") for name in numbers])


def as_of(left: pa.Table, right: pa.Table, keys: list[str], within: int) -> pa.Table:
    """Runs along the first key, backward if `within` is negative. Acero needs it sorted, and lets nulls match."""
    time, *by = keys
    known = [rows.drop_null().sort_by(time) for rows in (left, right)]
    matched = known[0].join_asof(known[1], on=time, by=by, tolerance=within)
    return left.select(["l"]).join(matched.select(["l", "r"]), "l")
