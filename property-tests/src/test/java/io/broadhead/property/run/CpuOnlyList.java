package io.broadhead.property.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The functions of flat values that the GPUs leave to the CPU, by their reason.
public enum CpuOnlyList {
    REGEX(
            "regex",
            "A regular expression's automaton is built while it runs",
            "count_substring_regex",
            "find_substring_regex",
            "replace_substring_regex",
            "str_extract"),
    SOME_PATTERNS(
            "some patterns",
            "A pattern that plain searches for its literals do not settle is a regular expression",
            "match_substring_regex",
            "match_like"),
    IGNORING_CASE(
            "`ignore_case`",
            "A search for letters in any case is a regular expression",
            "match_substring",
            "starts_with_ignore_case",
            "ends_with_ignore_case",
            "count_substring",
            "find_substring"),
    UNICODE(
            "Unicode",
            "Normal forms and grapheme clusters come from the JDK's library",
            "utf8_normalize",
            "str_reverse"),
    JSON("JSON", "JSON is read and written as lists and structs", "json_decode", "json_encode");

    private final String label;
    private final String reason;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> functions;

    CpuOnlyList(String label, String reason, String... functions) {
        this.label = label;
        this.reason = reason;
        this.functions = List.of(functions);
    }

    public static Optional<CpuOnlyList> of(String function) {
        return Stream.of(values())
                .filter(entry -> entry.functions.contains(function))
                .findFirst();
    }

    public String label() {
        return label;
    }

    public String reason() {
        return reason;
    }

    public List<String> functions() {
        return functions;
    }

    /// Whether no call of its functions runs on a GPU.
    public boolean isWhole() {
        return this != SOME_PATTERNS && this != IGNORING_CASE;
    }
}
