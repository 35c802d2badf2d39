package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.stream.Stream;

/// One verb of a scenario, for Broadhead and for DuckDB.
///
/// In SQL, a relation has its columns and then `_p`, which ascends in the order that Broadhead promises.
/// Where it promises none, `_p` is arbitrary but unique.
interface Operator {
    /// What an operator is told of an input: its name in SQL, and its columns.
    record Input(String table, Schema schema) {
        Scope scope() {
            return Scope.of(schema, table);
        }

        /// A query that has rows if a formula may raise on this input.
        String failing(List<Formula> formulas) {
            return "SELECT 1 FROM " + table + " WHERE " + scope().fails(formulas);
        }
    }

    LazyFrame apply(List<LazyFrame> inputs);

    String sql(List<Input> inputs);

    /// Queries of which one has rows if the operator may raise.
    default Stream<String> failing(List<Input> inputs) {
        return Stream.empty();
    }

    /// Whether the result's order is promised, given whether each input's is.
    default boolean isOrdered(List<Relation> inputs) {
        return inputs.stream().allMatch(Relation::isOrdered);
    }

    /// Whether these inputs settle which rows the result has.
    default boolean isSettledBy(List<Relation> inputs) {
        return true;
    }

    default Stream<Operator> simpler() {
        return Stream.empty();
    }

    /// What coverage counts it as.
    default String label() {
        return getClass().getSimpleName();
    }
}
