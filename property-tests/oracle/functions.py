"""One row for each function of Broadhead's catalog."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce

import pyarrow as pa
from pyarrow.types import is_decimal

from oracle import kernels, rounding, signatures, strings, times
from oracle.kernels import Kernel
from oracle.signatures import Operand, Rule
from oracle.values import Value, attempt, holds, pc

# Gives, for each argument, the rows on which the function looks at it.
Usage = Callable[[list[pa.Array]], Iterator[pa.Array | bool]]


def every_argument(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
    return (True for _ in arguments)


def until(settles: Kernel) -> Usage:
    def usage(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
        unsettled = True
        for argument in arguments:
            yield unsettled
            unsettled = pc.and_not(unsettled, holds(settles(argument)))

    return usage


def first_true_branch(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
    unsettled = True
    for condition in arguments[0:-1:2]:
        yield unsettled
        yield pc.and_(unsettled, holds(condition))
        unsettled = pc.and_not(unsettled, holds(condition))
    yield unsettled


def chosen_side(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
    yield from (True, holds(arguments[0]), holds(pc.invert(arguments[0])))


@dataclass(frozen=True)
class Function:
    rule: Rule
    kernel: Kernel
    usage: Usage = every_argument

    def __call__(self, operands: list[Operand], rows: int) -> Value:
        arguments = self.rule(operands, rows)
        arrays = [argument.array for argument in arguments]
        result = attempt(self.kernel, arrays)
        inherited = map(pc.and_, self.usage(arrays), (argument.failed for argument in arguments))
        return Value(result.array, reduce(pc.or_, inherited, result.failed))


def arithmetic(name: str) -> Function:
    def kernel(a: pa.Array, b: pa.Array) -> pa.Array:
        if is_decimal(a.type) or is_decimal(b.type):
            return kernels.decimal_arithmetic(name.removesuffix("_checked"), a, b)
        return pc.call_function(name, [a, b])

    return Function(signatures.arithmetic, kernel)


FUNCTIONS = {
    "add": arithmetic("add"),
    "add_checked": arithmetic("add_checked"),
    "sub": arithmetic("subtract"),
    "subtract_checked": arithmetic("subtract_checked"),
    "mul": arithmetic("multiply"),
    "multiply_checked": arithmetic("multiply_checked"),
    "negate": Function(signatures.numbers, pc.negate),
    "negate_checked": Function(signatures.numbers, kernels.negate_checked),
    "abs": Function(signatures.numbers, pc.abs),
    "abs_checked": Function(signatures.numbers, pc.abs_checked),
    "div": Function(signatures.quotient, kernels.divide),
    "true_divide": Function(signatures.floats, pc.divide),
    "floor_divide": Function(signatures.integers_or_floats, kernels.floor_divide),
    "floor_mod": Function(signatures.integers_or_floats, kernels.floor_mod),
    "sqrt": Function(signatures.floats, pc.sqrt),
    "exp": Function(signatures.floats, pc.exp),
    "ln": Function(signatures.floats, pc.ln),
    "power": Function(signatures.quotient, kernels.power("power")),
    "power_checked": Function(signatures.quotient, kernels.power("power_checked")),
    "round": Function(signatures.numbers, rounding.whole("half_towards_infinity")),
    "round_half_to_even": Function(signatures.numbers, rounding.whole("half_to_even")),
    "round_binary": Function(signatures.with_counts(signatures.numbers), rounding.to_digits),
    "is_nan": Function(signatures.floats, pc.is_nan),
    "signbit": Function(signatures.floats, kernels.signbit),
    "eq": Function(signatures.comparable, pc.equal),
    "ne": Function(signatures.comparable, pc.not_equal),
    "lt": Function(signatures.comparable, pc.less),
    "le": Function(signatures.comparable, pc.less_equal),
    "gt": Function(signatures.comparable, pc.greater),
    "ge": Function(signatures.comparable, pc.greater_equal),
    "is_in": Function(signatures.comparable, kernels.is_in),
    "and": Function(signatures.booleans, pc.and_),
    "or": Function(signatures.booleans, pc.or_),
    "not": Function(signatures.booleans, pc.invert),
    "and_kleene": Function(signatures.booleans, pc.and_kleene, until(pc.invert)),
    "or_kleene": Function(signatures.booleans, pc.or_kleene, until(holds)),
    "bit_and": Function(signatures.integers, pc.bit_wise_and),
    "bit_or": Function(signatures.integers, pc.bit_wise_or),
    "bit_xor": Function(signatures.integers, pc.bit_wise_xor),
    "bit_not": Function(signatures.integers, pc.bit_wise_not),
    "shl": Function(signatures.integers, kernels.shift_left),
    "shr": Function(signatures.integers, kernels.shift_right),
    "is_null": Function(signatures.anything, pc.is_null),
    "is_valid": Function(signatures.anything, pc.is_valid),
    "coalesce": Function(signatures.anything, pc.coalesce, until(pc.is_valid)),
    "fill_null": Function(signatures.anything, pc.fill_null, until(pc.is_valid)),
    "if_else": Function(signatures.branches, pc.if_else, chosen_side),
    "case_when": Function(signatures.branches, kernels.case_when, first_true_branch),
    "str_eq": Function(signatures.strings, pc.equal),
    "starts_with": Function(signatures.strings, kernels.search("starts_with")),
    "ends_with": Function(signatures.strings, kernels.search("ends_with")),
    "contains": Function(signatures.strings, kernels.search("match_substring")),
    "match_substring_regex": Function(
        signatures.with_text(signatures.strings), kernels.search("match_substring_regex")
    ),
    "utf8_length": Function(signatures.strings, pc.utf8_length),
    "binary_length": Function(signatures.strings, pc.binary_length),
    "str_slice": Function(signatures.with_counts(signatures.strings), strings.str_slice),
    "str_head": Function(signatures.with_counts(signatures.strings), strings.head),
    "str_tail": Function(signatures.with_counts(signatures.strings), strings.tail),
    "year": Function(signatures.times, times.field(lambda at: at.year)),
    "quarter": Function(signatures.times, times.field(lambda at: (at.time.month - 1) // 3 + 1)),
    "month": Function(signatures.times, times.field(lambda at: at.time.month)),
    "day": Function(signatures.times, times.field(lambda at: at.time.day)),
    "weekday": Function(signatures.times, times.field(lambda at: at.time.isoweekday())),
    "day_of_year": Function(signatures.times, times.field(lambda at: at.time.timetuple().tm_yday)),
    "hour": Function(signatures.timestamps, times.field(lambda at: at.time.hour)),
    "minute": Function(signatures.timestamps, times.field(lambda at: at.time.minute)),
    "second": Function(signatures.timestamps, times.field(lambda at: at.time.second)),
    "date_of": Function(signatures.times, times.date_of),
    "truncate": Function(signatures.with_text(signatures.times, times.check_period), times.stepping(times.truncate)),
    "offset_by": Function(
        signatures.with_text(signatures.times, times.Duration.parse), times.stepping(times.offset_by)
    ),
}
