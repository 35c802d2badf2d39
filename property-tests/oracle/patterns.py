"""Regular expressions and sets of words. Every match of a regular expression is found by pyarrow's RE2."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

import pyarrow as pa

from oracle import strings
from oracle.kernels import Kernel
from oracle.values import RefusedError, by_row, pc

# No generated string has these, so a replacement can mark what it found with them.
MARK, OTHER_MARK = "\x01\x02\x03", "\x03\x02\x01"
GROUP = re.compile(r"\((?:\?P<(\w+)>|(?!\?))")


def in_case(kernel: Kernel) -> Kernel:
    """Gives a kernel the option `ignore_case`, which pyarrow has only for searches."""

    def run(texts: pa.Array, pattern: str, *others: str, ignore_case: bool, **options: object) -> pa.Array:
        return kernel(texts, ("(?i)" if ignore_case else "") + pattern, *others, **options)

    return run


def cut(texts: pa.Array, pattern: str, rewrite: str = r"\0") -> pa.Array:
    """Lists in which the text between matches alternates with their rewrites.

    pyarrow's own counts and splits search the rest of the string afresh, so `^` matches again after each match.
    """
    return pc.split_pattern(pc.replace_substring_regex(texts, pattern, MARK + rewrite + MARK), MARK)


def count_matches(texts: pa.Array, pattern: str, ignore_case: bool) -> pa.Array:
    parts = pc.list_value_length(cut(texts, ("(?i)" if ignore_case else "") + pattern))
    return pc.divide(parts, pa.scalar(2, pa.int32()))


def count_substring(texts: pa.Array, pattern: str, ignore_case: bool) -> pa.Array:
    """pyarrow finds an empty pattern inside characters too."""
    return pc.count_substring(texts, pattern, ignore_case=ignore_case) if pattern else count_matches(texts, "", False)


def find_match(texts: pa.Array, pattern: str, ignore_case: bool, null_if_absent: bool) -> pa.Array:
    """pyarrow's own `find_substring_regex` reads every string as Latin-1."""
    spans = pc.extract_regex_span(texts, f"(?P<all>{'(?i)' if ignore_case else ''}{pattern})")
    found = pc.list_element(pc.struct_field(spans, "all"), 0)
    return found if null_if_absent else pc.if_else(texts.is_valid(), found.fill_null(-1), None)


def find_substring(texts: pa.Array, sought: str | bytes, ignore_case: bool, null_if_absent: bool) -> pa.Array:
    found = pc.find_substring(texts, sought, ignore_case=ignore_case)
    return pc.if_else(pc.less(found, 0), None, found) if null_if_absent else found


def extract_all(texts: pa.Array, pattern: str) -> pa.Array:
    return strings.each(lambda parts: parts[1::2])(cut(texts, pattern))


def split(texts: pa.Array, pattern: str, max_splits: int) -> pa.Array:
    def rule(parts: list[Any]) -> list[Any]:
        end = len(parts) - 1 if max_splits < 0 else min(2 * max_splits, len(parts) - 1)
        return [*parts[:end:2], parts[0][:0].join(parts[end:])]

    return strings.each(rule)(cut(texts, pattern))


def group_names(pattern: str) -> list[str]:
    return [name or str(number) for number, name in enumerate(GROUP.findall(pattern), 1)]


def with_backslashes(template: str, names: list[str]) -> str:
    def spell(token: re.Match[str]) -> str:
        name = token[0].strip("${}")
        if name in ("", "\\"):
            return "\\\\" if name else "$"
        if not name.isdigit() and name not in names:
            raise RefusedError(f"no group is named {name}")
        return f"\\{name if name.isdigit() else names.index(name) + 1}"

    return re.sub(r"\\|\$(?:\$|\w+|\{\w+\})", spell, template)


def replace(texts: pa.Array, pattern: str, template: str, max_replacements: int, groups: str) -> pa.Array:
    names = group_names(pattern)
    rewrite = with_backslashes(template, names) if groups == "dollar" else template
    if any(escaped.isdigit() and int(escaped) > len(names) for escaped in re.findall(r"\\(.)", rewrite)):
        raise RefusedError("there is no such group")
    if max_replacements < 0:
        return pc.replace_substring_regex(texts, pattern, rewrite)

    def rule(parts: list[Any]) -> object:
        choices = (part.split(OTHER_MARK if isinstance(part, str) else OTHER_MARK.encode()) for part in parts)
        return parts[0][:0].join(pair[0 if i < 2 * max_replacements else -1] for i, pair in enumerate(choices))

    return by_row(rule, texts.type, cut(texts, pattern, rewrite + OTHER_MARK + r"\0"))


def first_groups(texts: pa.Array, pattern: str) -> pa.Array:
    """Lists of the first match and its groups."""
    numbers = count(1)
    named = "(?P<g0>" + GROUP.sub(lambda _: f"(?P<g{next(numbers)}>", pattern) + ")"
    found = by_row(
        lambda data, spans: [span and data[span[0] : sum(span)] for span in spans.values()],
        pa.list_(pa.binary()),
        texts.cast(pa.binary()),
        pc.extract_regex_span(texts, named),
    )
    return found.cast(pa.list_(texts.type))


def extract(texts: pa.Array, pattern: str, group: int) -> pa.Array:
    if group > len(group_names(pattern)):
        raise RefusedError("there is no such group")
    return by_row(lambda groups: groups[group], texts.type, first_groups(texts, pattern))


def extract_groups(texts: pa.Array, pattern: str) -> pa.Array:
    if not group_names(pattern):
        raise RefusedError("there are no groups")
    return strings.as_fields(pc.list_slice(first_groups(texts, pattern), 1), group_names(pattern))


def with_named_groups(pattern: str) -> str:
    if not all(GROUP.findall(pattern) or [""]):
        raise RefusedError("there must be groups, all named")
    return pattern


def of_named_groups(kernel: Kernel) -> Kernel:
    return in_case(lambda texts, pattern: kernel(texts, with_named_groups(pattern)))


def occurrences(text: str, words: tuple[str, ...], any_case: bool, overlapping: bool) -> Iterator[tuple[int, int, int]]:
    """The bytes at which each starts and ends, and its word's index, by trying every word at every end."""
    data, *sought = (each.encode().lower() if any_case else each.encode() for each in (text, *words))
    free = 0
    for end in range(len(data) + 1):
        for word in sorted(set(sought), key=len, reverse=True):
            if data.endswith(word, free, end):
                yield end - len(word), end, sought.index(word)
                free = free if overlapping else end


def not_empty(words: tuple[str, ...]) -> tuple[str, ...]:
    if "" in words:
        raise RefusedError("a word is empty")
    return words


def contains_any(texts: pa.Array, *words: str, ascii_case_insensitive: bool) -> pa.Array:
    return by_row(lambda text: any(occurrences(text, words, ascii_case_insensitive, False)), pa.bool_(), texts)


def find_many(texts: pa.Array, *words: str, ascii_case_insensitive: bool, overlapping: bool, spell: bool) -> pa.Array:
    def rule(text: str) -> list[Any]:
        found = occurrences(text, words, ascii_case_insensitive, overlapping)
        return [text.encode()[start:end].decode() if spell else start for start, end, _ in found]

    not_empty(words)
    return by_row(rule, pa.list_(pa.string() if spell else pa.int32()), texts)


def replace_many(texts: pa.Array, *pairs: str, ascii_case_insensitive: bool) -> pa.Array:
    words = not_empty(pairs[::2])

    def rule(text: str) -> str:
        data = bytearray(text.encode())
        for start, end, index in reversed(list(occurrences(text, words, ascii_case_insensitive, False))):
            data[start:end] = pairs[2 * index + 1].encode()
        return data.decode()

    return by_row(rule, pa.string(), texts)
