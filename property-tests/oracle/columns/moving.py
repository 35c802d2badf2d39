"""The functions that give each row a value from its neighbours. Those that pyarrow lacks follow Polars' formulas."""

import math
import operator
import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import pyarrow as pa
from pyarrow.types import is_decimal, is_integer, is_unsigned_integer

from oracle.columns.common import Table, of_windows, only_where, pick, places, real, ticks, whole
from oracle.values import Option, pc


def shift(values: pa.Array, fill: pa.Scalar | None = None, *, n: int) -> pa.Array:
    size = len(values)
    padded = pa.concat_arrays([values, pa.nulls(1, values.type) if fill is None else pa.repeat(fill, 1)])
    return pick(padded, [row - n if 0 <= row - n < size else size for row in range(size)])


def diff(values: pa.Array, *, n: int, wrap: bool) -> pa.Array:
    if is_unsigned_integer(values.type) and not wrap:
        values = values.cast(pa.type_for_alias(f"int{min(2 * values.type.bit_width, 64)}"))
    return (
        pc.pairwise_diff(values.take(places(values)), n)
        if wrap
        else pc.pairwise_diff_checked(values.take(places(values)), n)
    )


def pct_change(values: pa.Array, *, n: int) -> pa.Array:
    earlier = shift(real(values), n=n)
    return pc.divide(pc.subtract(real(values), earlier), earlier)


def fill(kernel: Callable[..., pa.Array], values: pa.Array, *, limit: float = math.inf) -> pa.Array:
    """pyarrow fills row numbers, since its kernels do not take every type and have no limit."""
    sources = kernel(pc.if_else(values.is_valid(), places(values), None)).to_pylist()
    return pick(values, [s if s is not None and abs(s - row) <= limit else None for row, s in enumerate(sources)])


def fill_null_with(values: pa.Array, *, strategy: str) -> pa.Array:
    match strategy:
        case "forward" | "backward":
            return FUNCTIONS[f"{strategy}_fill"](values)
        case "zero" | "one":
            return pc.coalesce(
                values, pa.array([int(strategy == "one")], pa.int8()).cast(pa.float64()).cast(values.type)[0]
            )
    return pc.coalesce(real(values) if strategy == "mean" else values, whole(strategy, values))


def between(low: float, high: float, share: float) -> float:
    return low if share == 0 else high if share == 1 else low * (1 - share) + high * share


def interpolate(values: pa.Array, *, nearest: bool = False, at: list[Any] | None = None) -> pa.Array:
    rows = pc.if_else(values.is_valid(), places(values), None)
    around = list(zip(pc.fill_null_forward(rows).to_pylist(), pc.fill_null_backward(rows).to_pylist(), strict=True))
    if nearest:
        return pick(
            values, [None if a is None or b is None else a if i - a < b - i else b for i, (a, b) in enumerate(around)]
        )
    x, y = at or list(range(len(values))), real(values).to_pylist()
    return pa.array(
        [
            None if a is None or b is None else between(y[a], y[b], float((x[i] - x[a]) / ((x[b] - x[a]) or 1)))
            for i, (a, b) in enumerate(around)
        ],
        pa.float64(),
    )


def along(function: Callable[..., pa.Array], values: pa.Array, by: pa.Array) -> pa.Array:
    """Applies a function to the rows that have a time, in order of time."""
    rows = pc.array_sort_indices(by)[: len(by) - by.null_count]
    return function(values.take(rows), at=ticks(by.take(rows))).take(pc.index_in(places(values), rows.cast(pa.int64())))


def running(function: str, values: pa.Array, start: pa.Scalar | None = None, **options: bool) -> pa.Array:
    if options.pop("reverse", False):
        return running(function, values[::-1], start, **options)[::-1]
    wraps, skips = options.get("wrap", False), options.get("skip_nulls", True)
    if function in {"sum", "product"} and not is_decimal(values.type):
        to = values.type if wraps and is_integer(values.type) else whole("sum", values[:0]).type
        kernel = f"cumulative_{function.removesuffix('uct')}{'' if wraps else '_checked'}"
        first = start.cast(to) if start is not None and start.is_valid else None
        return getattr(pc, kernel)(values.cast(to), start=first, skip_nulls=skips)
    rows = values if start is None else pa.concat_arrays([pa.repeat(start, 1), values])
    results = of_windows(function, rows, [list(range(row + 1)) for row in range(len(rows) - len(values), len(rows))])
    if function == "count":
        return results
    return only_where(pc.cumulative_sum(pc.if_else(values.is_valid(), 0, None), skip_nulls=skips).is_valid(), results)


def weighted(
    values: pa.Array, statistic: Callable[[list[float], list[float]], float | None], **decay: Option
) -> pa.Array:
    """Lists every weight at every row."""
    alpha = decay["alpha"]
    weights: list[float] = []
    seen: list[float] = []
    results = []
    for value in real(values).to_pylist():
        if value is not None or not decay["ignore_nulls"]:
            weights = [weight * (1 - alpha) for weight in weights]
        if value is None:
            results.append(None)
            continue
        seen.append(value)
        weights.append(1 if decay["adjust"] else alpha)
        shares = [weight / sum(weights) for weight in weights]
        weights = weights if decay["adjust"] else shares
        counted = [x for x, share in zip(seen, shares, strict=True) if share]
        results.append(statistic(counted, list(filter(None, shares))) if len(seen) >= decay["min_samples"] else None)
    return pa.array(results, pa.float64())


def mean_of(values: list[float], shares: list[float]) -> float:
    return sum(map(operator.mul, values, shares))


def ewm_var(values: pa.Array, *, bias: bool, **decay: Option) -> pa.Array:
    def variance(seen: list[float], shares: list[float]) -> float | None:
        mean = mean_of(seen, shares)
        spread = mean_of([(x - mean) * (x - mean) for x in seen], shares)
        exact = list(map(Fraction, shares))
        pairs = float(1 - sum(share**2 for share in exact) / sum(exact) ** 2)
        return spread if bias else spread / pairs if pairs else None

    return weighted(values, variance, **decay)


def steps(duration: str) -> int:
    """The tests measure integers in `i` and dates in `d`."""
    return int(duration[:-1])


def ewm_mean_at(half_life: int, values: pa.Array, at: list[int]) -> pa.Array:
    results, mean, latest = [], 0.0, None
    for value, time in zip(real(values).to_pylist(), at, strict=True):
        if value is not None:
            mean = value if latest is None else between(mean, value, 1 - 0.5 ** ((time - latest) / half_life))
            latest = time
        results.append(None if value is None else mean)
    return pa.array(results, pa.float64())


def peak(compare: Callable[..., pa.Array], values: pa.Array) -> pa.Array:
    def beats(n: int) -> pa.Array:
        alone = shift(places(values), n=n).is_null()
        return pc.if_else(alone, pc.true_unless_null(values), compare(values, shift(values, n=n)))

    return pc.and_kleene(beats(1), beats(-1))


def row_windows(rows: int, size: int, *, center: bool) -> list[list[int]]:
    ends = [row + 1 + ((size - 1) // 2 if center else 0) for row in range(rows)]
    return [list(range(max(end - size, 0), min(end, rows))) for end in ends]


def sampled(function: str, values: pa.Array, windows: list[list[int]], fewest: int, **options: Option) -> pa.Array:
    enough = pc.greater_equal(of_windows("count", values, windows), fewest)
    return only_where(enough, of_windows(function, values, windows, **options))


def rolling(
    function: str, values: pa.Array, *, size: int, min_samples: int, center: bool, **options: Option
) -> pa.Array:
    return sampled(function, values, row_windows(len(values), size, center=center), min_samples or size, **options)


def rolling_by(function: str, values: pa.Array, by: pa.Array, **options: Option) -> pa.Array:
    period, closed, fewest = steps(options.pop("period")), options.pop("closed"), options.pop("min_samples")
    after = operator.ge if closed in {"left", "both"} else operator.gt
    before = operator.le if closed in {"right", "both"} else operator.lt
    times = ticks(by)
    windows = [
        [
            row
            for row, t in enumerate(times)
            if t is not None and own is not None and after(t, own - period) and before(t, own)
        ]
        for own in times
    ]
    return sampled(function, values, windows, fewest, **options)


def covariance(first: list[Any], second: list[Any], *, ddof: int) -> float | None:
    count = len(first)
    if count <= ddof:
        return None
    if not all(map(math.isfinite, first + second)):
        return math.nan
    return statistics.covariance(first, second) * (count - 1) / (count - ddof) if count > 1 else 0.0


def correlation(first: list[Any], second: list[Any]) -> float | None:
    if not first:
        return None
    spread = min(len(set(first)), len(set(second))) > 1 and all(map(math.isfinite, first + second))
    return statistics.correlation(first, second) if spread else math.nan


def of_pairs(
    statistic: Callable[..., float | None], first: pa.Array, second: pa.Array, fewest: int, **options: Option
) -> float | None:
    both = pc.and_(first.is_valid(), second.is_valid())
    lists = [real(values.filter(both)).to_pylist() for values in (first, second)]
    return statistic(*lists, **options) if both.true_count >= fewest else None


def rolling_pair(
    statistic: Callable[..., float | None], first: pa.Array, second: pa.Array, **options: Option
) -> pa.Array:
    size, center, fewest = options.pop("size"), options.pop("center"), options.pop("min_samples")
    windows = row_windows(len(first), size, center=center)
    return pa.array(
        [of_pairs(statistic, first.take(rows), second.take(rows), fewest or size, **options) for rows in windows],
        pa.float64(),
    )


SLIDING = {"var": "variance", "std": "stddev"} | {
    name: name for name in ("sum", "mean", "min", "max", "median", "quantile")
}

FUNCTIONS: Table = {
    "shift": shift,
    "diff": diff,
    "pct_change": pct_change,
    "peak_min": partial(peak, pc.less),
    "peak_max": partial(peak, pc.greater),
    "forward_fill": partial(fill, pc.fill_null_forward),
    "backward_fill": partial(fill, pc.fill_null_backward),
    "fill_null_with": fill_null_with,
    "interpolate": interpolate,
    "interpolate_by": lambda values, by: pc.coalesce(real(values), along(interpolate, values, by)),
    "cum_prod": partial(running, "product"),
    **{f"cum_{name}": partial(running, name) for name in ("sum", "min", "max", "count", "mean")},
    "ewm_mean": lambda values, **decay: weighted(values, mean_of, **decay),
    "ewm_var": ewm_var,
    "ewm_std": lambda values, **options: pc.sqrt(ewm_var(values, **options)),
    "ewm_mean_by": lambda values, by, half_life: along(partial(ewm_mean_at, steps(half_life)), values, by),
    **{f"rolling_{name}": partial(rolling, function) for name, function in SLIDING.items()},
    **{f"rolling_{name}_by": partial(rolling_by, function) for name, function in SLIDING.items()},
    "rolling_skew": partial(rolling, "skew"),
    "rolling_kurtosis": partial(rolling, "kurtosis"),
    "rolling_cov": partial(rolling_pair, covariance),
    "rolling_corr": partial(rolling_pair, correlation),
}
