package io.broadhead.lazy.plan;

import io.broadhead.expr.Expr;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.TimeGroups;
import io.broadhead.expr.grammar.Query;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.window.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// A query as it was written. It prints as plan JSON and parses back to an equal tree.
public sealed interface Plan {
    /// The plans that feed this one.
    List<Plan> inputs();

    Plan withInputs(List<Plan> inputs);

    /// Whether two plans are equal. It does not recurse, since a record's own `equals` takes so much stack for each
    /// node that the longest plans could overflow it.
    static boolean same(Plan first, Plan second) {
        Deque<Plan> pairs = new ArrayDeque<>(List.of(first, second));
        while (!pairs.isEmpty()) {
            Plan left = pairs.remove();
            Plan right = pairs.remove();
            if (left.inputs().size() != right.inputs().size()
                    || !left.withInputs(right.inputs()).equals(right)) {
                return false;
            }
            for (int i = 0; i < left.inputs().size(); i++) {
                pairs.add(left.inputs().get(i));
                pairs.add(right.inputs().get(i));
            }
        }
        return true;
    }

    /// A plan with one input.
    sealed interface Unary extends Plan {
        Plan input();

        Plan withInput(Plan input);

        @Override
        default List<Plan> inputs() {
            return List.of(input());
        }

        @Override
        default Plan withInputs(List<Plan> inputs) {
            return withInput(inputs.getFirst());
        }
    }

    /// Reads the source that the JSON calls `name`.
    ///
    /// @param source the rows behind the name, which the JSON does not hold
    /// @param columns the columns to read, or null for all
    record Scan(String name, Step source, @Nullable List<String> columns) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of();
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return this;
        }
    }

    record Filter(Plan input, Expr predicate) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Filter(input, predicate);
        }
    }

    record Select(Plan input, List<Named> exprs) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Select(input, exprs);
        }
    }

    /// Adds columns, and replaces in place those whose names exist.
    record WithColumns(Plan input, List<Named> exprs) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new WithColumns(input, exprs);
        }
    }

    /// Reduces all rows to one.
    record Aggregate(Plan input, List<Named> aggs) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Aggregate(input, aggs);
        }
    }

    /// Reduces each group to one row.
    ///
    /// @param dense if present, the one key is an integer below this count: every such key gets a row, in order,
    ///     and rows with any other key are dropped
    record GroupBy(Plan input, List<Named> keys, List<Named> aggs, OptionalInt dense) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new GroupBy(input, keys, aggs, dense);
        }
    }

    /// Reduces each window along `index` to one row, apart for each distinct key.
    record GroupByTime(Plan input, List<Named> keys, Named index, TimeGroups groups, List<Named> aggs)
            implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new GroupByTime(input, keys, index, groups, aggs);
        }
    }

    record Sort(Plan input, List<SortKey> keys) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Sort(input, keys);
        }
    }

    /// A negative offset counts from the end.
    record Limit(Plan input, long offset, long count) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Limit(input, offset, count);
        }
    }

    record Reshaped(Plan input, Reshape how) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Reshaped(input, how);
        }
    }

    /// Waives the promises about the order of its input's rows.
    record Unordered(Plan input) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Unordered(input);
        }
    }

    record Join(Plan left, Plan right, JoinSpec spec) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Join(inputs.getFirst(), inputs.getLast(), spec);
        }
    }

    record Concat(List<Plan> inputs, How how) implements Plan {
        public enum How {
            VERTICAL,
            DIAGONAL,
            HORIZONTAL
        }

        @Override
        public Plan withInputs(List<Plan> inputs) {
            return new Concat(inputs, how);
        }
    }

    /// An output column.
    record Named(String name, Expr expr) {
        static List<Expr> exprs(List<Named> all) {
            return all.stream().map(Named::expr).toList();
        }

        public static Named of(Expr expr) {
            return new Named(expr.outputName(), expr.unaliased());
        }

        public static List<Named> of(List<Expr> exprs) {
            return exprs.stream().map(Named::of).toList();
        }
    }

    /// Polars' `select`: one row if no expression reads a column outside an aggregate, and else one for each row.
    static Plan select(Plan input, List<Expr> exprs) {
        boolean reduces = !exprs.isEmpty() && View.shared(exprs) == null;
        return reduces ? new Aggregate(input, Named.of(exprs)) : new Select(input, Named.of(exprs));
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
