"""Parts of strings. pyarrow takes one start and stop for a whole column, so Python's slices stand in."""

import pyarrow as pa

from oracle.values import by_row


def str_slice(texts: pa.Array, offsets: pa.Array, lengths: pa.Array) -> pa.Array:
    def rule(text: str, offset: int, length: int, unlimited: int) -> str:
        if length < 0:
            raise ArithmeticError
        start = offset + len(text) if offset < 0 else offset
        return text[max(start, 0) : None if unlimited else max(start + length, 0)]

    return by_row(rule, pa.string(), texts, offsets, lengths.fill_null(0), lengths.is_null())


def head(texts: pa.Array, counts: pa.Array) -> pa.Array:
    return by_row(lambda text, n: text[:n], pa.string(), texts, counts)


def tail(texts: pa.Array, counts: pa.Array) -> pa.Array:
    return by_row(lambda text, n: text[-n:] if n else "", pa.string(), texts, counts)
