package io.broadhead.lazy.plan;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.grammar.Query;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// A query as it was written. It prints as plan JSON and parses back to an equal tree.
public sealed interface Plan {
    /// Reads the source that the JSON calls `name`.
    ///
    /// @param source the rows behind the name, which the JSON does not hold
    /// @param columns the columns to read, or null for all
    record Scan(String name, Step source, @Nullable List<String> columns) implements Plan {}

    record Filter(Plan input, Expr predicate) implements Plan {}

    record Select(Plan input, List<Named> exprs) implements Plan {}

    /// Adds columns, and replaces in place those whose names exist.
    record WithColumns(Plan input, List<Named> exprs) implements Plan {}

    /// Reduces all rows to one.
    record Aggregate(Plan input, List<Named> aggs) implements Plan {}

    /// Reduces each group to one row.
    ///
    /// @param dense if present, the one key is an integer below this count: every such key gets a row, in order,
    ///     and rows with any other key are dropped
    record GroupBy(Plan input, List<Named> keys, List<Named> aggs, OptionalInt dense) implements Plan {}

    record Sort(Plan input, List<SortKey> keys) implements Plan {}

    record Limit(Plan input, long offset, long count) implements Plan {}

    /// Waives the promises about the order of its input's rows.
    record Unordered(Plan input) implements Plan {}

    /// An output column.
    record Named(String name, Expr expr) {
        public static Named of(Expr expr) {
            return new Named(expr.outputName(), expr.unaliased());
        }

        public static List<Named> of(List<Expr> exprs) {
            return exprs.stream().map(Named::of).toList();
        }
    }

    /// The plan that feeds this one. A scan has none.
    default @Nullable Plan input() {
        return null;
    }

    /// The scan at the bottom.
    default Scan scan() {
        Plan plan = this;
        while (plan.input() instanceof Plan input) {
            plan = input;
        }
        return (Scan) plan;
    }

    /// This plan with its source under another name.
    default Plan withSourceName(String name) {
        return switch (this) {
            case Scan(var _, var source, var columns) -> new Scan(name, source, columns);
            case Filter(var input, var predicate) -> new Filter(input.withSourceName(name), predicate);
            case Select(var input, var exprs) -> new Select(input.withSourceName(name), exprs);
            case WithColumns(var input, var exprs) -> new WithColumns(input.withSourceName(name), exprs);
            case Aggregate(var input, var aggs) -> new Aggregate(input.withSourceName(name), aggs);
            case GroupBy(var input, var keys, var aggs, var dense) ->
                new GroupBy(input.withSourceName(name), keys, aggs, dense);
            case Sort(var input, var keys) -> new Sort(input.withSourceName(name), keys);
            case Limit(var input, long offset, long count) -> new Limit(input.withSourceName(name), offset, count);
            case Unordered(var input) -> new Unordered(input.withSourceName(name));
        };
    }

    /// Polars' `select`: one row if no expression reads a column outside an aggregate, and else one for each row.
    static Plan select(Plan input, List<Expr> exprs) {
        boolean reduces = !exprs.isEmpty() && exprs.stream().noneMatch(Plan::variesByRow);
        return reduces ? new Aggregate(input, Named.of(exprs)) : new Select(input, Named.of(exprs));
    }

    private static boolean variesByRow(Expr expr) {
        return expr instanceof Compound compound
                ? !(compound.head() instanceof Compound.Aggregate)
                        && compound.arguments().stream().anyMatch(Plan::variesByRow)
                : expr instanceof Expr.Col || expr instanceof Expr.Data;
    }

    /// The plan of a `(query ...)`.
    static Plan of(Plan input, Query query) {
        Plan rows = query.filter() instanceof Expr predicate ? new Filter(input, predicate) : input;
        List<Named> outputs = Named.of(query.outputs());
        if (query.grouping() instanceof Query.Grouping(int count, String name, Expr key)) {
            return new GroupBy(rows, List.of(new Named(name, key)), outputs, OptionalInt.of(count));
        }
        return query.aggregates() ? new Aggregate(rows, outputs) : new Select(rows, outputs);
    }
}
