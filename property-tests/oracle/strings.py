"""Parts and edits of strings. Python's own methods stand in where pyarrow has no function, or a faulty one."""

import base64
import binascii
import unicodedata
from collections.abc import Callable
from itertools import islice, pairwise

import pyarrow as pa

from oracle import casts, signatures
from oracle.kernels import Kernel
from oracle.signatures import Operand
from oracle.values import RefusedError, Value, by_row, pc

WIDEST = 2**28
WHITE_SPACE = "".join(c for c in map(chr, range(0x3001)) if c.isspace() and not "\x1c" <= c <= "\x1f")


def each(rule: Callable[..., object], to: pa.DataType | None = None) -> Kernel:
    """A kernel of a Python function of one row. The result has the first argument's type or `to`."""
    return lambda *arrays, **options: by_row(lambda *row: rule(*row, **options), to or arrays[0].type, *arrays)


def on_bytes(kernel: Kernel) -> Kernel:
    return lambda *arrays, **options: kernel(
        *(array.cast(pa.binary()) if pa.types.is_string(array.type) else array for array in arrays), **options
    )


def str_slice(texts: pa.Array, offsets: pa.Array, lengths: pa.Array) -> pa.Array:
    def rule(text: str, offset: int, length: int, unlimited: int) -> str:
        if length < 0:
            raise ArithmeticError
        start = offset + len(text) if offset < 0 else offset
        return text[max(start, 0) : None if unlimited else max(start + length, 0)]

    return each(rule)(texts, offsets, lengths.fill_null(0), lengths.is_null())


def stride(texts: pa.Array, starts: pa.Array, stops: pa.Array, step: int) -> pa.Array:
    return each(lambda text, start, stop, unlimited: text[start : None if unlimited else stop : step])(
        texts, starts, stops.fill_null(0), stops.is_null()
    )


def replace_slice(function: Kernel) -> Kernel:
    """pyarrow's arithmetic overflows on the most distant indices."""
    return lambda texts, start, stop, new: function(texts, *(min(max(i, -WIDEST), WIDEST) for i in (start, stop)), new)


def pad(function: Kernel) -> Kernel:
    def kernel(texts: pa.Array, width: int, padding: str, **options: bool) -> pa.Array:
        if width > WIDEST:
            raise ArithmeticError
        return function(texts, max(width, 0), padding, **options)

    return kernel


def strip(method: Callable[[str, str], str]) -> Kernel:
    return lambda texts, characters: each(method)(texts, characters.fill_null(WHITE_SPACE))


def ascii_trim(function: Kernel) -> Kernel:
    def kernel(texts: pa.Array, characters: str) -> pa.Array:
        if not characters.isascii():
            raise RefusedError("the characters are not ASCII")
        return function(texts, characters)

    return kernel


def replace(texts: pa.Array, old: str, new: str, max_replacements: int) -> pa.Array:
    return pc.replace_substring(texts, old, new, max_replacements=max(max_replacements, -1)) if old else texts


def titlecase(text: str) -> str:
    """Python has no Alphabetic property. The letters stand in for it, which is enough for the generated strings."""
    lowered = iter(text.lower())
    parts = ["".join(islice(lowered, len(c.lower()))) for c in text]
    return "".join(part if before.isalpha() else part.upper() for before, part in zip(" " + text, parts, strict=False))


def reverse(text: str) -> str:
    """Knows the clusters that the generated strings have: a line break, and marks after what is not a control."""
    clusters: list[str] = []
    for before, c in pairwise("\0" + text):
        if before + c == "\r\n" or (unicodedata.category(c) == "Mn" and unicodedata.category(before) != "Cc"):
            clusters[-1] += c
        else:
            clusters.append(c)
    return "".join(reversed(clusters))


def join_element_wise(*arrays: pa.Array, null_handling: str, null_replacement: str) -> pa.Array:
    """With `skip`, pyarrow drops a row whose parts are all null. Here its first part is empty."""
    first, *others, separator = arrays
    if null_handling == "skip":
        first = pc.if_else(pc.coalesce(first, *others).is_null(), pa.scalar("", first.type), first)
    return pc.binary_join_element_wise(
        first, *others, separator, null_handling=null_handling, null_replacement=null_replacement
    )


def as_strings(operands: list[Operand], rows: int) -> list[Value]:
    values = [signatures.adapted([operand], rows, pa.string())[0] for operand in operands]
    for value in values:
        casts.check_exists(value.type, pa.string())
    return [value.then(lambda array: casts.cast(array, pa.string())) for value in values]


def concat(*arrays: pa.Array, separator: str, ignore_nulls: bool) -> pa.Array:
    separators = pa.repeat(separator, len(arrays[0]))
    return join_element_wise(
        *arrays, separators, null_handling="skip" if ignore_nulls else "emit_null", null_replacement=""
    )


def split(text: str, by: str, *, inclusive: bool = False, most: int = -1) -> list[str]:
    if not by:
        return list(text) if most < 0 else [part for part in (*text[:most], text[most:]) if part]
    *parts, last = text.split(by, most)
    return [part + by for part in parts] + ([last] if last else []) if inclusive else [*parts, last]


def as_fields(lists: pa.Array, names: list[str]) -> pa.Array:
    """A struct that is never null, of each list's first elements."""
    rows = [dict(zip(names, row or [], strict=False)) for row in lists.to_pylist()]
    return pa.array(rows, pa.struct([(name, lists.type.value_type) for name in names]))


def split_fields(texts: pa.Array, by: pa.Array, count: int, **options: object) -> pa.Array:
    parts = each(split, pa.list_(pa.string()))(texts, by, **options)
    return as_fields(parts, [f"field_{i}" for i in range(count)])


def split_pattern(texts: pa.Array, separator: str, max_splits: int, reverse: bool) -> pa.Array:
    if not separator:
        raise RefusedError("the separator is empty")
    return pc.split_pattern(texts, separator, max_splits=max(max_splits, -1), reverse=reverse)


def split_whitespace(text: str, max_splits: int, reverse: bool) -> list[str]:
    """pyarrow's Unicode form cuts a last run twice. The guards keep the empty parts that Python drops at the ends."""
    parts = (str.rsplit if reverse else str.split)(f"<{text}>", None, max_splits)
    parts[0] = parts[0][1:]
    parts[-1] = parts[-1][:-1]
    return parts


def encode(data: bytes, encoding: str) -> str:
    return data.hex() if encoding == "hex" else base64.b64encode(data).decode()


def decode(text: bytes, encoding: str, strict: bool) -> bytes | None:
    try:
        data = binascii.unhexlify(text) if encoding == "hex" else base64.b64decode(text)
        if encoding == "hex" or base64.b64encode(data) == text:
            return data
    except binascii.Error:
        pass
    if strict:
        raise ArithmeticError
    return None


def murmur3(data: bytes) -> int:
    """Python lacks this hash, so `TextCodesTest` also holds Broadhead to published vectors."""

    def rotated(word: int, bits: int) -> int:
        return int((binary := f"{word % 2**32:032b}")[bits:] + binary[:bits], 2)

    state = 0
    for block in (data[i : i + 4] for i in range(0, len(data), 4)):
        state ^= rotated(int.from_bytes(block, "little") * 0xCC9E2D51, 15) * 0x1B873593 % 2**32
        state = (rotated(state, 13) * 5 + 0xE6546B64) % 2**32 if len(block) == 4 else state
    state ^= len(data)
    for shift, factor in (16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1):
        state = (state ^ state >> shift) * factor % 2**32
    return state
