"""The functions of equal values, of runs of them, and of bins."""

import math
from bisect import bisect_left, bisect_right
from itertools import pairwise

import pyarrow as pa

from oracle import aggregates
from oracle.columns.common import Table, codes, places, real
from oracle.values import pc


def listed(values: pa.Array, order: str) -> tuple[pa.Array, pa.Array]:
    """The first row of each distinct value, and how many rows it has."""
    numbers = codes(values)
    counted = pc.value_counts(numbers)
    firsts, counts = pc.index_in(counted.field("values"), numbers), counted.field("counts")
    arranged = {
        "first_appearance": places(counts),
        "sorted": pc.array_sort_indices(values.take(firsts)),
        "frequency": pc.array_sort_indices(counts, "descending"),
    }[order]
    return firsts.take(arranged), counts.take(arranged)


def value_counts(values: pa.Array, *, order: str) -> pa.Array:
    firsts, counts = listed(values, order)
    return pa.StructArray.from_arrays([values.take(firsts), counts], ["x", "count"])


def occurrences(values: pa.Array) -> pa.Array:
    return listed(values, "first_appearance")[1].take(codes(values))


def is_first(values: pa.Array) -> pa.Array:
    return pc.is_in(places(values), listed(values, "first_appearance")[0].cast(pa.int64()))


def dictionary_codes(values: pa.Array, *, order: str, encode_nulls: bool) -> pa.Array:
    if order == "first_appearance":
        return aggregates.normalized(values).dictionary_encode("encode" if encode_nulls else "mask").indices
    firsts = listed(values, order)[0]
    entries = firsts if encode_nulls else firsts.filter(values.take(firsts).is_valid())
    return pc.index_in(codes(values), codes(values).take(entries))


def runs(values: pa.Array) -> list[tuple[int, int]]:
    return list(pairwise([0, *pc.run_end_encode(codes(values)).run_ends.to_pylist()]))


def rle(values: pa.Array) -> pa.Array:
    lengths = pa.array([end - start for start, end in runs(values)], pa.uint32())
    starts = pa.array([start for start, _ in runs(values)], pa.int64())
    return pa.StructArray.from_arrays([lengths, values.take(starts)], ["len", "value"])


def cut(values: pa.Array, breaks: list[float], labels: list[str] | None = None, *, left_closed: bool) -> pa.Array:
    edges = pc.cast(pa.array([-math.inf, *breaks, math.inf]), pa.string()).to_pylist()
    names = labels or [f"[{a}, {b})" if left_closed else f"({a}, {b}]" for a, b in pairwise(edges)]
    find = bisect_right if left_closed else bisect_left
    return pa.array(
        [None if x is None or math.isnan(x) else names[find(breaks, x)] for x in values.to_pylist()], pa.string()
    )


def qcut(values: pa.Array, quantiles: list[float], labels: list[str] | None = None, *, left_closed: bool) -> pa.Array:
    breaks = pc.quantile(real(values), q=quantiles).fill_null(0).to_pylist()
    return cut(real(values), breaks, labels, left_closed=left_closed)


def hist(values: pa.Array, edges: list[float] | None = None, *, bins: int, include_breakpoint: bool) -> pa.Array:
    numbers = [x for x in real(values).to_pylist() if x is not None and math.isfinite(x)]
    if edges is None:
        low, high = min(numbers, default=0.5), max(numbers, default=0.5)
        low, high = (low - 0.5, high + 0.5) if low == high else (low, high)
        edges = [low + (high - low) * i / bins for i in range(bins)] + [high]
    counts = [sum(a < x <= b or (i == 0 and x == a) for x in numbers) for i, (a, b) in enumerate(pairwise(edges))]
    if include_breakpoint:
        return pa.StructArray.from_arrays([pa.array(edges[1:]), pa.array(counts)], ["breakpoint", "count"])
    return pa.array(counts)


def winsorize(values: pa.Array, **limits: float) -> pa.Array:
    """A copy, since pyarrow ignores a slice's offset."""
    return pc.winsorize(values.take(places(values)), **limits)


def same(values: pa.Array) -> pa.Array:
    """Results are compared once they are decoded."""
    return values


FUNCTIONS: Table = {
    "unique": lambda values, order: values.take(listed(values, order)[0]),
    "unique_counts": lambda values: listed(values, "first_appearance")[1],
    "value_counts": value_counts,
    "occurrences": occurrences,
    "is_first_distinct": is_first,
    "is_last_distinct": lambda values: is_first(values[::-1])[::-1],
    "is_unique": lambda values: pc.equal(occurrences(values), 1),
    "is_duplicated": lambda values: pc.greater(occurrences(values), 1),
    "dictionary_codes": dictionary_codes,
    "dictionary_encode": same,
    "dictionary_decode": same,
    "run_end_encode": same,
    "run_end_decode": same,
    "rle": rle,
    "rle_id": lambda values: pa.array([i for i, run in enumerate(runs(values)) for _ in range(*run)], pa.uint32()),
    "cut": cut,
    "qcut": qcut,
    "hist": hist,
    "winsorize": winsorize,
}
