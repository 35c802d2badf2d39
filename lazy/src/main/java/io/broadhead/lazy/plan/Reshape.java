package io.broadhead.lazy.plan;

import io.broadhead.expr.Expr;
import io.broadhead.expr.Keep;
import io.broadhead.lazy.step.Pick;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A verb that chooses or rearranges rows, as it was written. It names its operands by column.
public sealed interface Reshape {
    /// At most one of the rows with equal keys.
    ///
    /// @param subset the keys, or null for all columns
    record Unique(@Nullable List<String> subset, Keep keep) implements Reshape {}

    /// A row for each element of the lists in these columns.
    record Exploded(List<String> columns) implements Reshape {}

    record Reverse() implements Reshape {}

    record Sample(Pick.Drawn rows) implements Reshape {}

    /// Puts a column that counts the rows before the others.
    record WithRowIndex(String name, long offset) implements Reshape {}

    /// All rows once for each of the columns `on`: the `index` columns, that column's name and its value.
    ///
    /// @param on null for every column outside `index`
    record Unpivot(@Nullable List<String> on, List<String> index, String variableName, String valueName)
            implements Reshape {
        public static final String VARIABLE = "variable";
        public static final String VALUE = "value";
    }

    /// One row for each distinct `index`, and a column for each of the `values` and `labels`.
    ///
    /// @param labels literals that the column `on` may hold
    /// @param aggregates whether the values reduce a cell's rows, rather than being columns
    record Pivot(String on, List<Expr> labels, List<String> index, List<Plan.Named> values, boolean aggregates)
            implements Reshape {}
}
