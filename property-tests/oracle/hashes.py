"""Hashes and random numbers, from their published definitions. Published vectors check each on import."""

import math
import struct
from decimal import Decimal

import pyarrow as pa
from pyarrow.types import is_temporal

from oracle.promotion import is_long
from oracle.temporal.clock import counts
from oracle.values import by_row

WORD = 2**64
P1, P2, P3, P4, P5 = (
    11400714785074694791,
    14029467366897019727,
    1609587929392839161,
    9650029242287828579,
    2870177450012600261,
)


def rotl(x: int, by: int) -> int:
    high, low = divmod(x % WORD << by, WORD)
    return high + low


def xxh64(data: bytes, seed: int) -> int:
    def lane(accumulator: int, word: int) -> int:
        return rotl(accumulator + word * P2, 31) * P1 % WORD

    striped, h = len(data) // 32 * 32, seed + P5
    if striped:
        lanes = [seed + P1 + P2, seed + P2, seed, seed - P1]
        for stripe in struct.iter_unpack("<4Q", data[:striped]):
            lanes = list(map(lane, lanes, stripe))
        h = sum(map(rotl, lanes, (1, 7, 12, 18)))
        for accumulator in lanes:
            h = (h ^ lane(0, accumulator)) * P1 + P4
    h += len(data)
    words, halves = len(data) // 8 * 8, len(data) // 4 * 4
    for (word,) in struct.iter_unpack("<Q", data[striped:words]):
        h = rotl(h ^ lane(0, word), 27) * P1 + P4
    for (half,) in struct.iter_unpack("<I", data[words:halves]):
        h = rotl(h ^ half * P1, 23) * P2 + P3
    for byte in data[halves:]:
        h = rotl(h ^ byte * P5, 11) * P1
    return avalanche(h % WORD, (33, P2), (29, P3), (32, 1))


def avalanche(h: int, *steps: tuple[int, int]) -> int:
    for shift, factor in steps:
        h = (h ^ h >> shift) * factor % WORD
    return h


def fnv1a(data: bytes) -> int:
    h = 14695981039346656037
    for byte in data:
        h = (h ^ byte) * 1099511628211 % WORD
    return h


def philox(counter: list[int], key: list[int]) -> list[int]:
    for _ in range(10):
        (high0, low0), (high1, low1) = divmod(0xD2511F53 * counter[0], 2**32), divmod(0xCD9E8D57 * counter[2], 2**32)
        counter = [high1 ^ counter[1] ^ key[0], low1, high0 ^ counter[3] ^ key[1], low0]
        key = [(key[0] + 0x9E3779B9) % 2**32, (key[1] + 0xBB67AE85) % 2**32]
    return counter


assert xxh64(b"", 0) == 0xEF46DB3751D8E999
assert xxh64(b"Nobody inspects the spammish repetition", 0) == 0xFBCEA83C8A378BF1
assert fnv1a(b"foobar") == 0x85944171F73967E8
assert philox([0, 0, 0, 0], [0, 0]) == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]


def as_bytes(value: object, width: int) -> bytes:
    match value:
        case str():
            return value.encode()
        case bytes():
            return value
        case float():
            return struct.pack("<d" if width == 8 else "<f", math.nan if math.isnan(value) else value + 0.0)
        case int():
            return (value % 256**width).to_bytes(width, "little")
    raise TypeError(value)


def plain(values: pa.Array) -> pa.Array:
    return counts(values) if is_temporal(values.type) else values


def seeded(values: pa.Array, seed: int) -> pa.Array:
    def rule(value: object) -> int:
        if value is None:
            return xxh64(b"", ~seed % WORD)
        if not isinstance(value, Decimal):
            return xxh64(as_bytes(value, 8), seed % WORD)
        unscaled = int(value.scaleb(values.type.scale))
        return xxh64(
            (unscaled + 2**255).to_bytes(32, "big") if is_long(values.type) else as_bytes(unscaled, 16), seed % WORD
        )

    return pa.array(map(rule, plain(values).to_pylist()), pa.uint64())


def hash64(values: pa.Array) -> pa.Array:
    def rule(value: object) -> int:
        bits = int.from_bytes(as_bytes(value, max(1, values.type.bit_width // 8)), "little")
        return avalanche(bits ^ 0x9E3779B97F4A7C15, (33, 0xFF51AFD7ED558CCD), (33, 0xC4CEB9FE1A85EC53), (33, 1))

    return by_row(rule, pa.uint64(), plain(values))


def fixed_binary_hash64(values: pa.Array) -> pa.Array:
    return by_row(lambda value: fnv1a(as_bytes(value, 0)), pa.uint64(), values)


def random(positions: pa.Array, seed: int) -> pa.Array:
    def rule(position: int) -> float:
        counter, key = (list(struct.unpack("<2I", as_bytes(word, 8))) for word in (position, seed))
        first, second, _, _ = philox([*counter, 0, 0], key)
        return ((first << 32 | second) >> 11) / 2**53

    return by_row(rule, pa.float64(), positions)
