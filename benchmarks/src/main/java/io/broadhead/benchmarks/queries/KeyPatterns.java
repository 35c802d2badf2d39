package io.broadhead.benchmarks.queries;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.Join;
import io.broadhead.benchmarks.data.KeyFiles;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/// Each operator that arranges rows by a key, on each of [KeyFiles#PATTERNS].
public final class KeyPatterns {
    public static final List<Query> QUERIES = Stream.<Function<String, Query>>of(
                    KeyPatterns::join, KeyPatterns::selfJoin, KeyPatterns::groupBy, KeyPatterns::sort)
            .flatMap(operator -> KeyFiles.PATTERNS.stream().map(operator))
            .toList();

    private KeyPatterns() {}

    private static Query join(String key) {
        return new Query(
                "join-" + key,
                Query.Check.DIGEST,
                "SELECT v, w FROM facts JOIN lookup USING (%s)".formatted(key),
                tables -> tables.get("facts")
                        .join(tables.get("lookup"), Join.inner().on(key))
                        .select("v", "w"));
    }

    /// Whichever side the engine builds its table from has the pattern.
    private static Query selfJoin(String key) {
        return new Query(
                "semi-" + key,
                Query.Check.DIGEST,
                "SELECT v FROM facts SEMI JOIN (FROM facts WHERE v %% 8 > 0) USING (%s)".formatted(key),
                tables -> tables.get("facts")
                        .join(
                                tables.get("facts").filter(col("v").mod(8).gt(0)),
                                Join.semi().on(key))
                        .select("v"));
    }

    private static Query groupBy(String key) {
        return new Query(
                "group-" + key,
                Query.Check.DIGEST,
                "SELECT %1$s, sum(v) FROM facts GROUP BY %1$s".formatted(key),
                tables -> tables.get("facts").groupBy(key).agg(col("v").sum()));
    }

    /// Broadhead's sort is stable, which DuckDB needs a second key for.
    private static Query sort(String key) {
        return new Query(
                "sort-" + key,
                Query.Check.ORDERED_DIGEST,
                "SELECT %1$s, v FROM facts ORDER BY %1$s, v".formatted(key),
                tables -> tables.get("facts").select(key, "v").sort(key));
    }
}
