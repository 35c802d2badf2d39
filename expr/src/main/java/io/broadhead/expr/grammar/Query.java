package io.broadhead.expr.grammar;

import io.broadhead.expr.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A parsed `(query ...)`: an optional filter, an optional dense grouping, and projections or aggregates.
///
/// @param aggregates whether the terminal is `aggregate` rather than `project`
/// @param outputs the terminal's expressions, each under its alias
public record Query(@Nullable Expr filter, @Nullable Grouping grouping, boolean aggregates, List<Expr> outputs) {
    public Query {
        outputs = List.copyOf(outputs);
    }

    /// Groups by an integer from 0 up to `count`, dropping rows with any other key.
    public record Grouping(int count, String name, Expr key) {}
}
