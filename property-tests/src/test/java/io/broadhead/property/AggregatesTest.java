package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Aggregations;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.DuckDb;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;
import org.jspecify.annotations.Nullable;

/// Every aggregate gives what pyarrow gives, and what DuckDB gives where SQL says more: filters, orders, pairs of
/// columns, and NaN as the greatest value.
@StatisticsReport(StatisticsReportMode.OFF)
class AggregatesTest {
    private static final List<String> SYMBOLS =
            Aggregations.FUNCTIONS.stream().map(Aggregation::symbol).toList();
    private static final List<DataType> FLAT = List.of(
            DataType.BOOLEAN,
            DataType.INT8,
            DataType.INT64,
            DataType.UINT32,
            DataType.decimal(38, 1),
            DataType.DATE,
            DataType.STRING,
            DataType.dictionary(DataType.STRING));

    /// An aggregate of `v`, a value of any type; of `n` and `m`, which are finite; or of `x`, which may be NaN.
    ///
    /// @param ours takes a function from a column's name to the rows of it that the aggregate sees
    /// @param sql each `%s` closes a call, with the order and the filter
    private record Pair(Function<Function<String, Expr>, Expr> ours, String sql) {}

    private static final List<Pair> PAIRS = List.of(
            new Pair(seen -> seen.apply("v").len(), "count(rowid%s"),
            new Pair(seen -> seen.apply("v").count(), "count(v%s"),
            new Pair(seen -> seen.apply("v").nullCount(), "count(if(v IS NULL, 1, NULL)%s"),
            new Pair(seen -> seen.apply("v").nUnique(), "len(list_distinct(coalesce(list([v]%s, [])))"),
            new Pair(seen -> seen.apply("v").min(), "min(v%s"),
            new Pair(seen -> seen.apply("v").max(), "max(v%s"),
            new Pair(seen -> seen.apply("v").first(), "first(v%s"),
            new Pair(seen -> seen.apply("v").last(), "last(v%s"),
            new Pair(seen -> seen.apply("v").dropNulls().first(), "any_value(v%s"),
            new Pair(seen -> seen.apply("v").implode(), "coalesce(list(v%s, [])"),
            new Pair(
                    seen -> seen.apply("v").aggregate(new Compound.Aggregate(Aggregation.TOP_K).with("k", 2)),
                    "list_sort(coalesce(list(v%s, []), 'DESC', 'NULLS LAST')[:2]"),
            new Pair(
                    seen -> seen.apply("v").argMin(),
                    "if(count(v%1$s > 0, list_position(list(v%1$s, min(v%1$s) - 1, NULL)"),
            new Pair(
                    seen -> seen.apply("v").argMax(),
                    "if(count(v%1$s > 0, list_position(list(v%1$s, max(v%1$s) - 1, NULL)"),
            new Pair(seen -> seen.apply("n").sum(), "sum(n%s"),
            new Pair(seen -> seen.apply("n").mean(), "avg(n%s"),
            new Pair(seen -> seen.apply("n").std(), "stddev_samp(n%s"),
            new Pair(seen -> Exprs.cov(seen.apply("n"), seen.apply("m")), "covar_samp(n, m%s"),
            new Pair(seen -> Exprs.cov(seen.apply("n"), seen.apply("m"), 0), "covar_pop(n, m%s"),
            new Pair(seen -> Exprs.corr(seen.apply("n"), seen.apply("m")), "corr(n, m%s"),
            new Pair(seen -> seen.apply("n").median(), "median(n%s"),
            new Pair(seen -> seen.apply("x").quantile(0.75, Interpolation.EQUIPROBABLE), "quantile_disc(x, 0.75%s"),
            new Pair(
                    seen -> seen.apply("x").quantile(0.75),
                    "list_sort(list(x%1$s, 'ASC', 'NULLS LAST')[round(0.75 * (count(x%1$s - 1))::INT + 1]"));

    private final Coverage coverage = new Coverage();

    @Property(tries = 400)
    void everyAggregateAgreesWithPyarrow(@ForAll(supplier = Aggregations.class) Case query) {
        Outcome expected = Pyarrow.run(query);
        Agreement.assertClose(Broadhead.run(query, Broadhead.CPU), expected);
        coverage.note(query, expected, SYMBOLS);
    }

    @Property(tries = 200)
    void manyThreadsGiveWhatOneGives(
            @ForAll(supplier = Aggregations.class) Case query, @ForAll @IntRange(min = 2, max = 8) int threads) {
        Conditions conditions = query.conditions();
        Outcome alone = Broadhead.run(query.with(conditions.withMorselRows(0)), Broadhead.CPU.withThreads(1));
        Case split = query.with(conditions.withMorselRows(1 + query.rows().count() / (3 * threads)));
        Agreement.assertClose(Broadhead.run(split, Broadhead.CPU.withThreads(threads)), alone);
        coverage.note(query, alone, SYMBOLS);
    }

    /// The aggregates run all together, which makes the engine keep every row, and then a few at a time.
    @Property(tries = 30)
    void filteredAndOrderedAggregatesAgreeWithDuckDb(@ForAll Random random) {
        Dice dice = new Dice(random);
        Rows rows = Aggregations.smallRows(
                Schema.of(
                        List.of("k", "v", "n", "m", "x", "keep", "order"),
                        List.of(
                                dice.pick(FLAT),
                                dice.pick(FLAT),
                                DataType.INT32,
                                DataType.INT8,
                                DataType.FLOAT64,
                                DataType.BOOLEAN,
                                dice.pick(FLAT))),
                dice);
        Conditions conditions = Conditions.forRows(rows.count(), dice);
        DataFrame frame = Frames.of(rows, conditions);
        boolean grouped = !dice.oneIn(4);
        boolean filtered = !dice.oneIn(3);
        boolean ordered = dice.oneIn(2);

        String closing = " ORDER BY " + (ordered ? "\"order\" DESC NULLS LAST, " : "") + "rowid)"
                + (filtered ? " FILTER (keep)" : "");
        String calls = PAIRS.stream().map(pair -> pair.sql().formatted(closing)).collect(Collectors.joining(", "));
        List<List<@Nullable Object>> expected = DuckDb.rows(
                "SELECT " + calls + " FROM t" + (grouped ? " GROUP BY k ORDER BY min(rowid)" : ""), Map.of("t", frame));

        Function<String, Expr> seen = name -> {
            Expr kept = filtered ? col(name).filter(col("keep")) : col(name);
            return ordered ? kept.sortBy(desc(filtered ? col("order").filter(col("keep")) : col("order"))) : kept;
        };
        for (int share : new int[] {1, 7}) {
            for (int first = 0; first < share; first++) {
                List<Integer> chosen = IntStream.iterate(first, i -> i < PAIRS.size(), i -> i + share)
                        .boxed()
                        .toList();
                List<Expr> outputs = chosen.stream()
                        .map(i -> PAIRS.get(i).ours().apply(seen).alias("a" + i))
                        .toList();
                LazyFrame query = grouped
                        ? frame.lazy().groupBy("k").agg(outputs)
                        : frame.lazy().select(outputs);
                Outcome.Done actual = (Outcome.Done) Broadhead.run(conditions, () -> query.collect(Broadhead.CPU));
                for (int i : chosen) {
                    assertThat(actual.column("a" + i))
                            .as("%s of %s", PAIRS.get(i).sql().formatted(closing), rows)
                            .usingEquals(AggregatesTest::sameInSql)
                            .isEqualTo(expected.stream().map(row -> row.get(i)).toList());
                }
            }
        }
    }

    /// JDBC boxes numbers in its own way.
    private static boolean sameInSql(@Nullable Object value, @Nullable Object wanted) {
        if (value instanceof List<?> ours && wanted instanceof List<?> theirs) {
            return ours.size() == theirs.size()
                    && IntStream.range(0, ours.size()).allMatch(i -> sameInSql(ours.get(i), theirs.get(i)));
        }
        return Objects.equals(value, wanted)
                || (value instanceof Number a
                        && wanted instanceof Number b
                        && (a.doubleValue() == b.doubleValue() || Agreement.isClose(a.doubleValue(), b.doubleValue())));
    }
}
