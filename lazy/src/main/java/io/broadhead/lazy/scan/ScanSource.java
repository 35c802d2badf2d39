package io.broadhead.lazy.scan;

import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/// Rows that a plan can start from.
public interface ScanSource {
    Schema schema();

    /// A few words for `explain()`, such as the format and the file's name.
    String describe();

    /// Whether its schema is a guess from a sample, which may change once more of it has been read.
    default boolean isProvisional() {
        return false;
    }

    /// What it has detected or passed over that a user may want to check.
    default List<String> notes() {
        return List.of();
    }

    /// Whether it skips rows by the conditions of a filter above it.
    default boolean acceptsHints() {
        return false;
    }

    /// This source for a query that looks only at these columns and fields. Any other field of a struct may then be
    /// null.
    default ScanSource needingOnly(Set<FieldPath> fields) {
        return this;
    }

    /// How many rows it has, or a guess.
    default long estimatedRows() {
        return 1_000_000;
    }

    /// What is known of a column without reading it. It only guides estimates.
    default ColumnStatistics statistics(String column) {
        return ColumnStatistics.UNKNOWN;
    }

    /// About how many distinct values a column has, where that can be had cheaply.
    default OptionalDouble estimatedDistinct(String column) {
        return statistics(column).span().stream()
                .map(span -> Math.min(span, (double) estimatedRows()))
                .findFirst();
    }

    /// About what share of the rows pass conditions that cannot fail, where that can be had cheaply.
    default OptionalDouble estimatedShare(List<Term> conditions) {
        return OptionalDouble.empty();
    }

    /// Whether a column surely has no null and no value twice, in every reading.
    default boolean isKey(String column) {
        return false;
    }

    /// Whether a column of times or integers looks sorted, where that can be had cheaply. It only guides plans.
    default boolean seemsAscending(String column) {
        return false;
    }
}
