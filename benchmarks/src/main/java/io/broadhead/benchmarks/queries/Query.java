package io.broadhead.benchmarks.queries;

import io.broadhead.LazyFrame;
import io.broadhead.benchmarks.functions.Call;
import io.broadhead.benchmarks.functions.Calls;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One question, for DuckDB and for Broadhead. Their results have the same columns in the same order.
public record Query(
        String name,
        Check check,
        String sql,
        Function<Tables, LazyFrame> plan,
        @Nullable Single single) {
    /// What a query of one function is made from.
    public record Single(String table, Call call) {}

    public Query(String name, Check check, String sql, Function<Tables, LazyFrame> plan) {
        this(name, check, sql, plan, null);
    }

    /// How a result is compared with DuckDB's.
    public enum Check {
        ROWS,
        ORDERED_ROWS,
        DIGEST,
        ORDERED_DIGEST,
        SAMPLE,
        EXCERPT;

        /// Whether the query fixes the order of its rows.
        public boolean isOrdered() {
            return this != ROWS && this != DIGEST;
        }

        /// Whether the result is too large to hand over, so that sums of its columns stand for it.
        public boolean isDigest() {
            return this == DIGEST || this == ORDERED_DIGEST;
        }
    }

    /// The query of any suite that has this name.
    public static Query named(String name) {
        return matching(name).getFirst();
    }

    /// The queries of any suite whose names match a pattern, in which `*` stands for any text.
    public static List<Query> matching(String pattern) {
        Predicate<String> test =
                Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q")).asMatchPredicate();
        List<Query> found = Stream.of(
                        Tpch.QUERIES,
                        List.of(Flights.QUERY),
                        H2o.GROUP_BYS,
                        H2o.JOINS,
                        KeyPatterns.QUERIES,
                        Transfers.QUERIES,
                        Calls.QUERIES)
                .flatMap(List::stream)
                .filter(query -> test.test(query.name))
                .toList();
        if (found.isEmpty()) {
            throw new IllegalArgumentException("there is no query \"" + pattern + "\"");
        }
        return found;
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
