package io.broadhead;

import static io.broadhead.expr.Exprs.*;
import static io.broadhead.expr.Exprs.coalesce;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.GrammarException;
import io.broadhead.expr.InvalidQueryException;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SelectorTest {
    private static final DataFrame SALES = DataFrame.of(
            Series.of("city", DataType.dictionary(DataType.STRING), "Oslo", "Lima", "Oslo"),
            Series.ofLong("q1", 1, 2, 3),
            Series.of("q2", DataType.FLOAT64, 0.5, null, 1.5),
            Series.of("q.tax", DataType.decimal(5, 2), 1, 2, 3),
            Series.of("day", DataType.DATE, LocalDate.of(2024, 1, 1), null, null),
            Series.ofBoolean("open", true, false, true));

    static Stream<Object[]> selections() {
        return Stream.of(
                picks(all(), "city q1 q2 q.tax day open"),
                picks(col("q2", "city", "q2"), "q2 city"),
                picks(exclude("q1", "day"), "city q2 q.tax open"),
                picks(matches("^q\\d$"), "q1 q2"),
                picks(startsWith("q."), "q.tax"),
                picks(endsWith("y"), "city day"),
                picks(numeric(), "q1 q2 q.tax"),
                picks(integer().union(floating()), "q1 q2"),
                picks(decimal(), "q.tax"),
                picks(string(), "city"),
                picks(bool().union(temporal()), "day open"),
                picks(byDtype(DataType.dictionary(DataType.STRING), DataType.decimal(5, 2)), "city q.tax"),
                picks(numeric().intersect(matches("\\d")).exclude(floating()), "q1"),
                picks(exclude(numeric()), "city day open"),
                picks(byName(), ""));
    }

    private static Object[] picks(ColumnSelector selector, String names) {
        return new Object[] {selector, names};
    }

    @ParameterizedTest
    @MethodSource("selections")
    void aSelectorTakesItsColumnsFromTheDslAndFromText(ColumnSelector selector, String names) {
        assertThat(String.join(" ", SALES.select(selector).schema().names())).isEqualTo(names);
        assertThat(Expr.parse(selector.toSExpr())).isEqualTo(selector);
        LazyFrame lazy = SALES.lazy().select(selector.isNull().name().prefix("no "));
        assertThat(LazyFrame.fromJson(lazy.toJson(), lazy.sources())).isEqualTo(lazy);
    }

    @Test
    void anExpressionIsRepeatedForEachColumn() {
        DataFrame doubled = SALES.withColumns(matches("\\d").mul(2));
        assertThat(doubled.schema()).isEqualTo(SALES.schema());
        assertThat(doubled.column("q1").toList()).containsExactly(2L, 4L, 6L);
        assertThat(doubled.column("q2").toList()).containsExactly(1.0, null, 3.0);
        assertThat(SALES.select(col("q1", "q2").sum().name().prefix("*").name().suffix("!")))
                .isEqualTo(DataFrame.of(Series.ofLong("*q1!", 6), Series.ofDouble("*q2!", 2)));
    }

    @Test
    void selectorsInOneExpressionAdvanceTogether() {
        ColumnSelector quarters = col("q1", "q2");
        assertThat(SALES.select(
                        when(col("open")).then(quarters.div(quarters.sum())).otherwise(0)))
                .isEqualTo(DataFrame.of(Series.ofDouble("q1", 1 / 6.0, 0, 0.5), Series.ofDouble("q2", 0.25, 0, 0.75)));
        assertThatThrownBy(() -> SALES.lazy().select(quarters.add(numeric())))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("[[q1, q2], [q1, q2, q.tax]]");
    }

    @Test
    void aFunctionOfAnyNumberOfArgumentsTakesAllTheColumns() {
        assertThat(SALES.select(coalesce(col("q2", "q1"))))
                .isEqualTo(Series.ofDouble("q2", 0.5, 2, 1.5).toFrame());
        assertThat(SALES.select(struct(col("q1", "open"))).column("q1").get(0))
                .isEqualTo(Map.of("q1", 1L, "open", true));
        assertThat(SALES.select(col("q1").sum().over(col("city", "open")))
                        .column("q1")
                        .toList())
                .containsExactly(4L, 2L, 4L);
    }

    @Test
    void aggLeavesOutTheKeys() {
        DataFrame counts = SALES.groupBy(string().union(bool())).agg(all().count());
        assertThat(counts.schema().names()).containsExactly("city", "open", "q1", "q2", "q.tax", "day");
        assertThat(counts.column("q2").toList()).containsExactly(2L, 0L);
    }

    @Test
    void otherVerbsTakeSelectors() {
        assertThat(SALES.drop(numeric()).schema().names()).containsExactly("city", "day", "open");
        assertThat(SALES.sort(desc(col("open", "q1"))).column("q1").toList()).containsExactly(3L, 1L, 2L);
        assertThat(SALES.filter(bool()).column("q1").toList()).containsExactly(1L, 3L);
        assertThat(SALES.unique(string()).column("q1").toList()).containsExactly(1L, 2L);
        assertThat(SALES.dropNulls(numeric()).column("q1").toList()).containsExactly(1L, 3L);
    }

    @Test
    void handWrittenJsonAndQueriesNameEachColumn() {
        String json = """
                {"op": "aggregate", "aggs": [["max", "top {column}", "(columns matching \\"1|2\\")"]],
                 "input": {"op": "scan", "source": "sales"}}""";
        DataFrame expected = DataFrame.of(Series.ofLong("top q1", 3), Series.ofDouble("top q2", 1.5));
        assertThat(LazyFrame.fromJson(json, Map.of("sales", SALES.lazy())).collect())
                .isEqualTo(expected);
        assertThat(SALES.query("(query (aggregate (max \"top {column}\" (columns \"q1\" \"q2\"))))"))
                .isEqualTo(expected);
    }

    @Test
    void mistakesNameTheColumns() {
        LazyFrame sales = SALES.lazy();
        assertThatThrownBy(() -> sales.select(exclude("citi"))).hasMessageContaining("did you mean \"city\"");
        assertThatThrownBy(() -> sales.select(numeric().alias("x")))
                .hasMessageContaining("two columns are named \"x\"");
        assertThatThrownBy(() -> sales.filter(numeric().gt(1))).hasMessageContaining("[q1, q2, q.tax]");
        assertThatThrownBy(() -> sales.join(sales, Join.inner().on(all())))
                .hasMessageContaining("one column is needed");
        assertThatThrownBy(() -> matches("("))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("not a regular expression");
        assertThatThrownBy(() -> Expr.parse("(columns union (col \"a\") (columns all))"))
                .isInstanceOf(GrammarException.class)
                .hasMessageContaining("expected (columns");
    }
}
