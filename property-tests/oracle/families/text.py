"""Strings and binary."""

import re
import unicodedata
from functools import partial

import pyarrow as pa

from oracle import documents, patterns, strings
from oracle.function import Function
from oracle.literals import OfLiterals, Search, for_each_value, takes
from oracle.strings import each, on_bytes
from oracle.values import pc

STRING, BYTES = takes("s"), takes("b")
CASE = ("ignore_case",)
FOUND = ("ignore_case", "null_if_absent")
SPLITS = ("max_splits", "reverse")
WORDS = ("ascii_case_insensitive", "overlapping")
FORMS = ("utf8", "ascii")
ENDS = {"trim": ("", str.strip), "ltrim": ("_start", str.lstrip), "rtrim": ("_end", str.rstrip)}

# Those of one string that are pyarrow's as they stand.
PLAIN = [
    *(f"{form}_is_{name}" for form in FORMS for name in ("alnum", "alpha", "decimal", "printable", "space")),
    *(f"{form}_{test}{case}" for form in FORMS for test in ("", "is_") for case in ("lower", "upper", "title")),
    *(f"{form}_{change}" for form in FORMS for change in ("swapcase", "capitalize", "reverse")),
    *(f"{form}_{trim}_whitespace" for form in FORMS for trim in ENDS),
    *("utf8_is_digit", "utf8_is_numeric", "string_is_ascii", "utf8_length"),
]

SEARCHES = {
    "str_eq": Function(takes("bp"), pc.equal),
    "starts_with": Function(takes("bp"), for_each_value(pc.starts_with, pa.bool_())),
    "ends_with": Function(takes("bp"), for_each_value(pc.ends_with, pa.bool_())),
    "contains": Function(takes("bp"), for_each_value(pc.match_substring, pa.bool_())),
    "starts_with_ignore_case": OfLiterals(BYTES, partial(pc.starts_with, ignore_case=True)),
    "ends_with_ignore_case": OfLiterals(BYTES, partial(pc.ends_with, ignore_case=True)),
    "match_substring": Search(takes("bp"), for_each_value(pc.match_substring, pa.bool_()), options=CASE),
    "count_substring": Search(takes("bp"), for_each_value(patterns.count_substring, pa.int32()), options=CASE),
    "find_substring": Search(takes("bp"), for_each_value(patterns.find_substring, pa.int32()), options=FOUND),
    "match_like": OfLiterals(BYTES, pc.match_like, options=CASE),
    "match_substring_regex": OfLiterals(BYTES, pc.match_substring_regex, options=CASE),
    "count_substring_regex": OfLiterals(BYTES, patterns.count_matches, options=CASE),
    "find_substring_regex": OfLiterals(BYTES, patterns.find_match, options=FOUND),
    "replace_substring_regex": OfLiterals(
        BYTES, patterns.in_case(patterns.replace), options=(*CASE, "max_replacements", "groups")
    ),
    "str_extract": OfLiterals(BYTES, patterns.in_case(patterns.extract), options=(*CASE, "group")),
    "str_extract_all": OfLiterals(BYTES, patterns.in_case(patterns.extract_all), options=CASE),
    "str_extract_groups": OfLiterals(BYTES, patterns.in_case(patterns.extract_groups), options=CASE),
    "extract_regex": OfLiterals(BYTES, patterns.of_named_groups(pc.extract_regex), options=CASE),
    "extract_regex_span": OfLiterals(BYTES, patterns.of_named_groups(pc.extract_regex_span), options=CASE),
    "str_contains_any": OfLiterals(STRING, patterns.contains_any, options=WORDS[:1]),
    "str_replace_many": OfLiterals(STRING, patterns.replace_many, options=WORDS[:1]),
    "str_extract_many": OfLiterals(STRING, partial(patterns.find_many, spell=True), options=WORDS),
    "str_find_many": OfLiterals(STRING, partial(patterns.find_many, spell=False), options=WORDS),
}

PARTS = {
    "binary_length": Function(BYTES, pc.binary_length),
    "str_slice": Function(takes("bii"), strings.str_slice),
    "str_head": Function(takes("bi"), each(lambda text, n: text[:n])),
    "str_tail": Function(takes("bi"), each(lambda text, n: text[-n:] if n else text[:0])),
    "utf8_slice_codeunits": Function(takes("sii"), strings.stride, options=("step",)),
    "binary_slice": Function(takes("bii"), on_bytes(strings.stride), options=("step",)),
    **{f"utf8_{trim}": Function(takes("ss"), for_each_value(getattr(pc, f"utf8_{trim}"))) for trim in ENDS},
    **{f"ascii_{trim}": OfLiterals(STRING, strings.ascii_trim(getattr(pc, f"ascii_{trim}"))) for trim in ENDS},
    **{f"str_strip_chars{end}": Function(takes("ss"), strings.strip(method)) for end, method in ENDS.values()},
    "str_strip_prefix": Function(takes("bp"), each(lambda text, prefix: text.removeprefix(prefix))),
    "str_strip_suffix": Function(takes("bp"), each(lambda text, suffix: text.removesuffix(suffix))),
    "str_split": Function(takes("ss"), each(strings.split, pa.list_(pa.string())), options=("inclusive",)),
    "str_split_exact": Function(
        takes("ss"),
        lambda texts, by, n, inclusive: strings.split_fields(texts, by, n + 1, inclusive=inclusive),
        options=("n", "inclusive"),
    ),
    "str_splitn": Function(
        takes("ss"), lambda texts, by, n: strings.split_fields(texts, by, n, most=n - 1), options=("n",)
    ),
    "split_pattern": OfLiterals(BYTES, strings.split_pattern, options=SPLITS),
    "split_pattern_regex": OfLiterals(BYTES, patterns.in_case(patterns.split), options=(*CASE, "max_splits")),
    "utf8_split_whitespace": Function(STRING, each(strings.split_whitespace, pa.list_(pa.string())), options=SPLITS),
    "ascii_split_whitespace": Function(STRING, pc.ascii_split_whitespace, options=SPLITS),
}

EDITS = {
    "str_to_uppercase": Function(STRING, each(str.upper)),
    "str_to_lowercase": Function(STRING, each(str.lower)),
    "str_to_titlecase": Function(STRING, each(strings.titlecase)),
    "utf8_casefold": Function(STRING, each(str.casefold)),
    "utf8_normalize": Function(
        STRING, each(lambda text, form: unicodedata.normalize(form.upper(), text)), options=("form",)
    ),
    **{
        name: Function(
            takes("si"),
            for_each_value(strings.pad(getattr(pc, name))),
            options=("padding", "lean_left_on_odd_padding") if name.endswith("center") else ("padding",),
        )
        for name in ["utf8_zero_fill", *(f"{form}_{side}" for form in FORMS for side in ("lpad", "rpad", "center"))]
    },
    "binary_repeat": Function(takes("bi"), for_each_value(pc.binary_repeat)),
    "replace_substring": Function(takes("bpp"), for_each_value(strings.replace), options=("max_replacements",)),
    "utf8_replace_slice": Function(takes("siip"), for_each_value(strings.replace_slice(pc.utf8_replace_slice))),
    "binary_replace_slice": Function(
        takes("biip"), on_bytes(for_each_value(strings.replace_slice(pc.binary_replace_slice)))
    ),
    "str_reverse": Function(STRING, each(strings.reverse)),
    "binary_reverse": Function(BYTES, on_bytes(pc.binary_reverse)),
    # Python escapes the same characters, and white space too.
    "str_escape_regex": Function(STRING, each(lambda text: "".join(c if c.isspace() else re.escape(c) for c in text))),
    "binary_join_element_wise": Function(
        takes("bp"), strings.join_element_wise, options=("null_handling", "null_replacement")
    ),
    "concat_str": Function(strings.as_strings, strings.concat, options=("separator", "ignore_nulls")),
}

CODES = {
    "binary_encode": Function(BYTES, on_bytes(each(strings.encode, pa.string())), options=("encoding",)),
    "binary_decode": Function(BYTES, on_bytes(each(strings.decode)), options=("encoding", "strict")),
    "binary_murmur3": Function(BYTES, on_bytes(each(strings.murmur3, pa.uint32()))),
    "json_path_match": OfLiterals(STRING, documents.path_match),
    "json_decode": documents.Decode(STRING, documents.decode),
    "json_encode": Function(documents.encodable, documents.encode),
}

FUNCTIONS = {name: Function(STRING, getattr(pc, name)) for name in PLAIN} | SEARCHES | PARTS | EDITS | CODES
