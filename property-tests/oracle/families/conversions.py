"""The conversions that are not casts."""

import re

import pyarrow as pa
from pyarrow.types import is_date, is_decimal, is_interval, is_temporal

from oracle import signatures
from oracle.function import Function
from oracle.promotion import is_long
from oracle.temporal.clock import counts
from oracle.values import attempt, by_row

WORD_DIGITS = 18


def to_physical(array: pa.Array) -> pa.Array:
    if is_temporal(array.type):
        return counts(array).cast(pa.int32() if is_date(array.type) else pa.int64())
    if is_decimal(array.type):
        unscaled = array.view(pa.decimal128(array.type.precision, 0))
        return unscaled if array.type.precision > WORD_DIGITS else unscaled.cast(pa.int64())
    return array


def to_integer(texts: pa.Array, *, base: int, strict: bool) -> pa.Array:
    def read(text: str) -> int:
        # Python also takes spaces, underscores and a prefix such as 0x.
        if not re.fullmatch(r"[+-]?[0-9a-zA-Z]+", text) or any(int(x, 36) >= base for x in text.lstrip("+-")):
            raise ArithmeticError
        return int(text, base)

    def kernel(array: pa.Array) -> pa.Array:
        return by_row(read, pa.int64(), array)

    return kernel(texts) if strict else attempt(kernel, [texts]).array


FUNCTIONS = {
    "to_physical": Function(signatures.Alike(lambda t: not (is_interval(t) or is_long(t)), pa.bool_()), to_physical),
    "str_to_integer": Function(signatures.strings, to_integer, options=("base", "strict")),
}
