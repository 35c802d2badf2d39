package io.broadhead.property.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The functions of flat values that the GPUs leave to the CPU, by their reason.
public enum CpuOnlyList {
    REGEX(
            "regex",
            "Following a match to its end takes a note for each byte of the string",
            "count_substring_regex",
            "replace_substring_regex",
            "str_extract"),
    IGNORING_CASE("`ignore_case`", "It then counts the matches of a regular expression", "count_substring"),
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
        return this != IGNORING_CASE;
    }
}
