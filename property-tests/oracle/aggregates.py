"""Finds groups, and reduces the values of each."""

import json
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import partial, reduce
from itertools import accumulate

import pyarrow as pa
from pyarrow.types import is_boolean, is_decimal, is_floating, is_signed_integer, is_temporal

from oracle.promotion import is_number
from oracle.temporal.clock import counts
from oracle.values import Option, RefusedError, RowsFailedError, bits, by_row, flip_negative, pc


@dataclass(frozen=True)
class Groups:
    """Each row's group, numbered from 0 up to `count`. A group may have no rows."""

    of_row: pa.Array
    count: int

    def reduce(self, function: str, values: pa.Array, options: object = None) -> pa.Array:
        table = pa.table({"group": self.of_row, "value": values})
        found = table.group_by("group", use_threads=False).aggregate([("value", function, options)])
        places = pc.index_in(pa.arange(0, self.count), found["group"].combine_chunks())
        return found[f"value_{function}"].combine_chunks().take(places)

    def split(self, values: pa.Array) -> list[pa.Array]:
        """Each group's values, for the kernels that have no grouped form."""
        rows = self.reduce("list", pa.arange(0, len(values)))
        return [values.take(own.values) if own.is_valid else values[:0] for own in rows]


def normalized(key: pa.Array) -> pa.Array:
    """pyarrow groups floats by their bits."""
    if not is_floating(key.type):
        return key
    zero, nan = pa.scalar(0.0, key.type), pa.scalar(math.nan, key.type)
    return pc.if_else(pc.is_nan(key), nan, pc.add(key, zero))


def by_keys(keys: list[pa.Array]) -> Groups:
    """Numbers the groups in order of first appearance."""
    numbers = pa.repeat(0, len(keys[0]))
    for key in keys:
        pairs = pc.add_checked(pc.multiply_checked(numbers, len(key)), numbered(key))
        numbers = numbered(pairs)
    return Groups(numbers, pc.count_distinct(numbers).as_py())


def numbered(values: pa.Array) -> pa.Array:
    return values.dictionary_encode(null_encoding="encode").indices.cast(pa.int64())


def count(values: pa.Array, groups: Groups) -> pa.Array:
    return groups.reduce("count", values).fill_null(0)


def wide_total(values: pa.Array, groups: Groups) -> pa.Array:
    """pyarrow's sums wrap, so integers and decimals are added in 256 bits."""
    if is_floating(values.type) or is_boolean(values.type):
        return groups.reduce("sum", values)
    if not is_number(values.type):
        raise RefusedError(f"{values.type} does not add up")
    scale = values.type.scale if is_decimal(values.type) else 0
    return groups.reduce("sum", values.cast(pa.decimal256(76, scale)))


def total(values: pa.Array, groups: Groups) -> pa.Array:
    if is_floating(values.type):
        to = pa.float64()
    elif is_decimal(values.type):
        to = pa.decimal128(38, values.type.scale)
    else:
        to = pa.int64() if is_signed_integer(values.type) else pa.uint64()
    try:
        return wide_total(values, groups).cast(to)
    except pa.ArrowInvalid as overflow:
        raise RowsFailedError([]) from overflow


def mean(values: pa.Array, groups: Groups) -> pa.Array:
    """pyarrow rounds each integer to a float first, and gives a decimal for decimals."""
    exact = wide_total(values, groups)
    return by_row(lambda sum_, n: float(sum_ / n), pa.float64(), exact, count(values, groups))


def extreme(function: str, values: pa.Array, groups: Groups) -> pa.Array:
    """Floats are compared as integers, since pyarrow promises no order between the two zeros."""
    if pa.types.is_duration(values.type):
        return groups.reduce(function, values.view(pa.int64())).view(values.type)
    if not is_floating(values.type):
        return groups.reduce(function, values)
    numbers = pc.if_else(pc.is_nan(values), None, values)
    found = flip_negative(groups.reduce(function, flip_negative(bits(numbers)))).view(values.type)
    any_value = pc.greater(count(values, groups), 0)
    return pc.if_else(any_value, found.fill_null(math.nan), None)


def product(values: pa.Array, groups: Groups, *, checked: bool) -> pa.Array:
    """pyarrow's products wrap or overflow on the way, so all but the wrapping one are exact here."""
    values = counts(values) if is_temporal(values.type) else values
    if is_floating(values.type) or is_decimal(values.type):
        return pa.array([real_product(own.drop_null().to_pylist()) for own in groups.split(values)], pa.float64())
    to = pa.int64() if is_signed_integer(values.type) else pa.uint64()
    if not checked:
        return groups.reduce("product", values.cast(to))
    factors = [own.drop_null().to_pylist() for own in groups.split(values.cast(to))]
    try:
        return pa.array([math.prod(own) if own else None for own in factors], to)
    except OverflowError as overflow:
        raise RowsFailedError([]) from overflow


def real_product(factors: list[float]) -> float | None:
    with localcontext(Context(prec=40, traps=[])):
        return float(math.prod(map(Decimal, factors))) if factors else None


def moment(function: str, values: pa.Array, groups: Groups, options: object) -> pa.Array:
    """Values are measured from their group's first, or pyarrow would find a spread among equal ones."""
    reals = values.cast(pa.float64(), safe=False)
    return groups.reduce(function, pc.subtract(reals, groups.reduce("first", reals).take(groups.of_row)), options)


def spread(function: str, values: pa.Array, groups: Groups, *, ddof: int) -> pa.Array:
    """Times count as their ticks. Those of nanoseconds since 1970 are measured exactly from their group's earliest."""
    numbers = counts(values) if is_temporal(values.type) else values
    if pa.types.is_timestamp(values.type) and values.type.unit == "ns":
        earliest = groups.reduce("min", numbers).take(groups.of_row)
        numbers = by_row(lambda tick, first: float(tick - first), pa.float64(), numbers, earliest)
    return moment(function, numbers, groups, pc.VarianceOptions(ddof=ddof))


def shape(function: str, values: pa.Array, groups: Groups, *, biased: bool, fisher: bool = True) -> pa.Array:
    found = moment(function, values, groups, pc.SkewOptions(biased=biased))
    return found if fisher else pc.add(found, 3)


def quantile(
    values: pa.Array, groups: Groups, *, q: float = 0.5, interpolation: str = "linear", skip_nans: bool = True
) -> pa.Array:
    assert skip_nans, "pyarrow always skips them"
    if pa.types.is_temporal(values.type):
        return time_quantile(values, groups, q, interpolation)
    method = {"nearest_even": "nearest"}.get(interpolation, interpolation)
    reals = groups.split(values.cast(pa.float64(), safe=False))
    return pa.array([pc.quantile(own, q=q, interpolation=method)[0] for own in reals], pa.float64())


def time_quantile(times: pa.Array, groups: Groups, q: float, interpolation: str) -> pa.Array:
    """It is exact in ticks and rounds down, where pyarrow takes no times. Dates become timestamps."""
    times = times.cast(pa.timestamp("ms")) if pa.types.is_date(times.type) else times
    word = pa.type_for_alias(f"int{times.type.bit_width}")

    def at(own: pa.Array) -> int | None:
        ticks = own.drop_null().sort().to_pylist()
        place = quantile(
            pa.arange(0, len(ticks)), Groups(pa.repeat(0, len(ticks)), 1), q=q, interpolation=interpolation
        )
        if not ticks:
            return None
        index, share = divmod(Fraction(place[0].as_py()), 1)
        return ticks[index] + (math.floor(share * (ticks[index + 1] - ticks[index])) if share else 0)

    return pa.array(list(map(at, groups.split(times.view(word)))), word).view(times.type)


def quantile_value(values: pa.Array, groups: Groups, **options: Option) -> pa.Array:
    """pyarrow picks among the positions of the sorted values, since its kernel takes only numbers."""

    def pick(own: pa.Array) -> pa.Array:
        kept = own.filter(pc.equal(own, own))
        [position] = quantile(pa.arange(0, len(kept)), Groups(pa.repeat(0, len(kept)), 1), **options)
        return kept.take(ranking(kept, "ascending")).take(pa.array([position.cast(pa.int64())]))

    return pa.concat_arrays([values[:0], *map(pick, groups.split(values))])


def bitwise(combine: Callable[[int, int], int], values: pa.Array, groups: Groups) -> pa.Array:
    present = [own.drop_null().to_pylist() for own in groups.split(values)]
    return pa.array([reduce(combine, own) if own else None for own in present], values.type)


def end(function: str, values: pa.Array, groups: Groups, *, skip_nulls: bool) -> pa.Array:
    """pyarrow picks a row number, since its kernel does not take every type."""
    rows = pa.arange(0, len(values))
    return values.take(groups.reduce(function, pc.if_else(values.is_valid(), rows, None) if skip_nulls else rows))


def ranking(values: pa.Array, order: str) -> pa.Array:
    """The indices of a stable sort, with -0.0 below 0.0, and NaN and then null last."""
    keys = {"value": values}
    if is_floating(values.type):
        keys["sign"] = flip_negative(bits(pc.if_else(pc.is_nan(values), None, values)))
    return pc.sort_indices(pa.table(keys), [(name, order) for name in keys])


def best(order: str, values: pa.Array, groups: Groups, *, k: int) -> pa.Array:
    return lists([own.take(ranking(own, order)[:k]) for own in groups.split(values)], values.type)


def best_index(order: str, values: pa.Array, groups: Groups) -> pa.Array:
    split = groups.split(values)
    return pa.array(
        [ranking(own, order)[0].as_py() if own.null_count < len(own) else None for own in split], pa.int64()
    )


def distinct(values: pa.Array, groups: Groups) -> pa.Array:
    return lists([own.drop_null().unique().sort() for own in groups.split(normalized(values))], values.type)


def mode(values: pa.Array, groups: Groups) -> pa.Array:
    """pyarrow's own takes only numbers."""

    def commonest(own: pa.Array) -> pa.Array:
        counted = pa.Table.from_struct_array(own.drop_null().value_counts())
        found = counted.sort_by([("counts", "descending"), ("values", "ascending")])["values"].combine_chunks()
        return found[:1] if len(found) else pa.nulls(1, own.type)

    return pa.concat_arrays([values[:0], *map(commonest, groups.split(normalized(values)))])


def count_distinct(values: pa.Array, groups: Groups, *, skip_nulls: bool) -> pa.Array:
    options = pc.CountOptions("only_valid" if skip_nulls else "all")
    return groups.reduce("count_distinct", normalized(values), options).fill_null(0)


def lists(items: list[pa.Array], element: pa.DataType) -> pa.Array:
    offsets = pa.array(accumulate(map(len, items), initial=0), pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.concat_arrays([pa.nulls(0, element), *items]))


def both(first: str, second: str, values: pa.Array, groups: Groups, **options: object) -> pa.Array:
    names = [first, second]
    return pa.StructArray.from_arrays([AGGREGATES[name](values, groups, **options) for name in names], names)


# Each takes the values, their groups, and the grammar's options by name.
AGGREGATES: dict[str, Callable[..., pa.Array]] = {
    "sum": total,
    "mean": mean,
    "min": partial(extreme, "min"),
    "max": partial(extreme, "max"),
    "min_max": partial(both, "min", "max"),
    "count": count,
    "len": lambda values, groups: count(values.is_null(), groups),
    "null_count": lambda values, groups: groups.reduce("count", values, pc.CountOptions("only_null")).fill_null(0),
    "count_distinct": count_distinct,
    "any": lambda values, groups: groups.reduce("any", values),
    "all": lambda values, groups: groups.reduce("all", values),
    "product": partial(product, checked=False),
    "product_checked": partial(product, checked=True),
    "first": partial(end, "first"),
    "last": partial(end, "last"),
    "first_last": partial(both, "first", "last"),
    "one": partial(end, "first", skip_nulls=False),
    "arg_min": partial(best_index, "ascending"),
    "arg_max": partial(best_index, "descending"),
    "variance": partial(spread, "variance"),
    "stddev": partial(spread, "stddev"),
    "skew": partial(shape, "skew"),
    "kurtosis": partial(shape, "kurtosis"),
    "median": quantile,
    "quantile": quantile,
    "tdigest": quantile,
    "mode": mode,
    "quantile_value": quantile_value,
    "bitwise_and": partial(bitwise, operator.and_),
    "bitwise_or": partial(bitwise, operator.or_),
    "bitwise_xor": partial(bitwise, operator.xor),
    "list": lambda values, groups: lists(groups.split(values), values.type),
    "distinct": distinct,
    "top_k": partial(best, "descending"),
    "bottom_k": partial(best, "ascending"),
}


def option(word: str) -> object:
    """A flag or a number, or else the name of a choice."""
    return word if word.isidentifier() and word not in {"true", "false"} else json.loads(word)


def compute(function: str, values: pa.Array, groups: Groups, options: list[list[str]]) -> pa.Array:
    return AGGREGATES[function](values, groups, **{name: option(word) for name, word in options})
