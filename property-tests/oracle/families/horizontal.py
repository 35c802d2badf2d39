"""Functions of any number of a row's values."""

from functools import reduce

import pyarrow as pa
from pyarrow.types import is_boolean, is_decimal, is_floating, is_integer, is_signed_integer, is_temporal

from oracle import casts, signatures
from oracle.families.logic import until
from oracle.function import Function
from oracle.kernels import Kernel
from oracle.promotion import MOST_DIGITS, integer
from oracle.signatures import Operand
from oracle.temporal.clock import counts
from oracle.values import Value, bits, by_row, flip_negative, holds, pc

ordered = signatures.Alike(lambda _: True, pa.int64())


def extreme(function: str) -> Kernel:
    def kernel(*values: pa.Array, skip_nulls: bool) -> pa.Array:
        def of(arrays: list[pa.Array]) -> pa.Array:
            return getattr(pc, function)(*arrays, skip_nulls=skip_nulls)

        to = values[0].type
        if is_boolean(to):
            return of([value.cast(pa.int8()) for value in values]).cast(to)
        if is_temporal(to):
            return of(list(map(counts, values))).view(to)
        result = of(list(values))
        if not is_floating(to):
            return result
        # pyarrow leaves the choice between the two zeros to the processor.
        other = pa.scalar(-1 if function.startswith("max") else 0, bits(result).type)
        zero = flip_negative(of([pc.if_else(pc.equal(x, 0), flip_negative(bits(x)), other) for x in values]))
        return pc.if_else(pc.equal(result, 0), zero.view(to), result)

    return kernel


def clip(value: pa.Array, low: pa.Array, high: pa.Array) -> pa.Array:
    return pc.if_else(holds(pc.less(value, low)), low, pc.if_else(holds(pc.greater(value, high)), high, value))


def addends(operands: list[Operand], rows: int) -> list[Value]:
    def as_number(operand: Operand) -> Operand:
        if isinstance(operand, Value) and is_boolean(operand.type):
            return operand.then(lambda array: array.cast(pa.int8()))
        return operand

    return signatures.numbers(list(map(as_number, operands)), rows)


def added(values: list[pa.Array], to: pa.DataType, *, ignore_nulls: bool) -> pa.Array:
    filled = [x.fill_null(pa.scalar(0, x.type)) for x in values] if ignore_nulls else values
    if is_floating(values[0].type):
        return reduce(pc.add, filled)
    return by_row(lambda *row: float(sum(row)) if is_floating(to) else sum(row), to, *filled)


def total(*values: pa.Array, ignore_nulls: bool) -> pa.Array:
    to = values[0].type
    if is_integer(to):
        to = integer(64, signed=is_signed_integer(to))
    elif is_decimal(to):
        is_long = to.precision > MOST_DIGITS
        to = pa.decimal256(2 * MOST_DIGITS, to.scale) if is_long else pa.decimal128(MOST_DIGITS, to.scale)
    return added(list(values), to, ignore_nulls=ignore_nulls)


def mean(*values: pa.Array, ignore_nulls: bool) -> pa.Array:
    to = pa.float32() if values[0].type == pa.float32() else pa.float64()
    numbers = [casts.cast(x, to) if is_decimal(x.type) else x for x in values]
    count = reduce(pc.add, (x.is_valid().cast(to) for x in values))
    return pc.divide(added(numbers, to, ignore_nulls=ignore_nulls), pc.if_else(pc.equal(count, 0), None, count))


FUNCTIONS = {
    "min_element_wise": Function(ordered, extreme("min_element_wise"), options=("skip_nulls",)),
    "max_element_wise": Function(ordered, extreme("max_element_wise"), options=("skip_nulls",)),
    "clip": Function(ordered, clip),
    "sum_horizontal": Function(addends, total, options=("ignore_nulls",)),
    "mean_horizontal": Function(addends, mean, options=("ignore_nulls",)),
    "any_horizontal": Function(signatures.booleans, lambda *values: reduce(pc.or_kleene, values), until(holds)),
    "all_horizontal": Function(signatures.booleans, lambda *values: reduce(pc.and_kleene, values), until(pc.invert)),
}
