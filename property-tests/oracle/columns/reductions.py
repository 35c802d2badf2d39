"""Every aggregate, of one whole column."""

import math
from functools import partial

import pyarrow as pa
from pyarrow.types import is_boolean, is_floating, is_integer

from oracle import aggregates
from oracle.columns import distinct, moving
from oracle.columns.common import Table, codes, real, whole
from oracle.values import pc


def required(function: str, values: pa.Array, *, skip_nulls: bool, min_count: int, **options: object) -> pa.Scalar:
    """pyarrow's own options decide whether there is a result, and what it is of no values."""
    kernel = getattr(pc, function.removesuffix("_checked"))
    given = kernel(
        values if is_boolean(values.type) else real(values), skip_nulls=skip_nulls, min_count=min_count, **options
    )
    exact = whole(function, values, **options, **({"skip_nulls": skip_nulls} if function in {"first", "last"} else {}))
    return exact if given.is_valid and exact.is_valid else pa.scalar(given.as_py(), given.type).cast(exact.type)


def item(values: pa.Array, *, allow_empty: bool) -> pa.Scalar:
    if len(values) > 1 or not (len(values) or allow_empty):
        raise ArithmeticError
    return whole("one", values)


def unless_nan(function: str, values: pa.Array) -> pa.Scalar:
    has_nan = is_floating(values.type) and pc.is_nan(values).true_count
    return pa.scalar(math.nan, values.type) if has_nan else whole(function, values)


def entropy(values: pa.Array, *, base: float, normalize: bool) -> pa.Scalar:
    p = pc.divide(real(values), pc.sum(real(values))) if normalize else real(values)
    terms = pc.if_else(pc.equal(p, 0), 0.0, pc.multiply(p, pc.logb(p, base)))
    return pc.negate(pc.sum(terms))


def dot(first: pa.Array, second: pa.Array) -> pa.Scalar:
    to = pa.int64() if is_integer(first.type) and is_integer(second.type) else pa.float64()
    return pc.sum(pc.multiply_checked(first.cast(to), second.cast(to)))


def index_of(values: pa.Array, sought: pa.Scalar) -> pa.Scalar:
    numbers = codes(pa.concat_arrays([values, pa.repeat(sought, 1)]))
    found = pc.index(numbers, numbers[-1]).as_py()
    return pa.scalar(found if found < len(values) else None, pa.int64())


def modes(values: pa.Array, *, n: int) -> pa.Scalar:
    """pyarrow's own takes only numbers, so it gets the ranks of the values."""
    present = values.drop_null()
    entries = present.take(distinct.listed(present, "sorted")[0])
    ranks = pc.subtract(pc.rank(present, tiebreaker="dense").cast(pa.int64()), 1)
    found = pc.mode(ranks, n=max(n, 1))[:n]
    structs = pa.StructArray.from_arrays([entries.take(found.field("mode")), found.field("count")], ["mode", "count"])
    return aggregates.lists([structs], structs.type)[0]


def quantiles(values: pa.Array, qs: list[float], *, interpolation: str, skip_nans: bool) -> pa.Scalar:
    assert skip_nans, "pyarrow always skips them"
    found = pc.quantile(real(values), q=qs, interpolation=interpolation.removesuffix("_even"))
    return aggregates.lists([found], pa.float64())[0]


def join_strings(values: pa.Array, *, separator: str, ignore_nulls: bool) -> pa.Scalar:
    return pc.binary_join(aggregates.lists([values.drop_null() if ignore_nulls else values], values.type), separator)[0]


def pivot_wider(
    values: pa.Array, keys: pa.Array, names: list[str], *, keep_first: bool, raise_unexpected: bool
) -> pa.Scalar:
    """pyarrow refuses a null key, which here is one more that is not expected."""
    texts = keys.cast(pa.string()).fill_null("no name")
    if keep_first:
        firsts = distinct.is_first(pc.if_else(values.is_valid(), texts, None))
        values = pc.if_else(firsts, values, None)
    return pc.pivot_wider(texts, values, names, unexpected_key_behavior="raise" if raise_unexpected else "ignore")


FUNCTIONS: Table = {
    **{name: partial(whole, name) for name in aggregates.AGGREGATES},
    "covariance": lambda a, b, ddof: pa.scalar(moving.of_pairs(moving.covariance, a, b, 0, ddof=ddof), pa.float64()),
    "correlation": lambda a, b: pa.scalar(moving.of_pairs(moving.correlation, a, b, 0), pa.float64()),
    "item": item,
    "pivot_wider": pivot_wider,
    "has_nulls": lambda values: pa.scalar(values.null_count > 0),
    "approx_n_unique": partial(whole, "count_distinct", skip_nulls=False),
    "approximate_median": partial(whole, "median"),
    "nan_min": partial(unless_nan, "min"),
    "nan_max": partial(unless_nan, "max"),
    "entropy": entropy,
    "dot": dot,
    "index": lambda values, sought: pc.index(pc.equal(values, sought), True),
    "index_of": index_of,
    "modes": modes,
    "quantiles": quantiles,
    "join_strings": join_strings,
}
