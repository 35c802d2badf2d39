package io.broadhead.benchmarks.queries;

import io.broadhead.LazyFrame;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/// One question, for DuckDB and for Broadhead. Their results have the same columns in the same order.
public record Query(String name, Check check, String sql, Function<Tables, LazyFrame> plan) {
    /// How a result is compared with DuckDB's.
    public enum Check {
        ROWS,
        ORDERED_ROWS,
        DIGEST,
        ORDERED_DIGEST;

        /// Whether the query fixes the order of its rows.
        public boolean isOrdered() {
            return this == ORDERED_ROWS || this == ORDERED_DIGEST;
        }

        /// Whether the result is too large to hand over, so that sums of its columns stand for it.
        public boolean isDigest() {
            return this == DIGEST || this == ORDERED_DIGEST;
        }
    }

    /// The query of any suite that has this name.
    public static Query named(String name) {
        return Stream.of(Tpch.QUERIES, List.of(Flights.QUERY), H2o.GROUP_BYS, H2o.JOINS, KeyPatterns.QUERIES)
                .flatMap(List::stream)
                .filter(query -> query.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no query \"" + name + "\""));
    }

    /// The peers promise no order where the question has none, so neither does this.
    public LazyFrame over(Tables tables) {
        return check.isOrdered() ? plan.apply(tables) : plan.apply(tables).unordered();
    }

    @Override
    public String toString() {
        return name;
    }
}
