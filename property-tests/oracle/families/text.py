"""Strings."""

from oracle import kernels, signatures, strings
from oracle.function import Function
from oracle.values import pc

FUNCTIONS = {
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
}
