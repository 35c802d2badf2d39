package io.broadhead.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.property.relational.Cells;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.DuckDb;
import io.broadhead.property.run.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Every op of the specification's plan JSON, in the specification's own spelling, gives the rows and the names that
/// DuckDB gives. To spare escapes, a plan here has `'` for a quote and a backquote for an escaped one.
class SpecifiedPlansTest {
    private static final Map<String, DataFrame> TABLES = Map.of(
            "sales",
            DataFrame.of(
                    Series.ofString("region", "north", "south", "north", null, "north", "south", "east", "north"),
                    Series.ofLong("day", 5, 3, 1, 4, 9, 3, 7, 6),
                    Series.of("amount", DataType.INT64, 150, 90, 300, 120, null, 110, 500, 150),
                    Series.of("rate", DataType.FLOAT64, 0.5, Double.NaN, null, -1.0, 2.0, 0.0, 1.5, -0.0)),
            "quotes",
            DataFrame.of(
                    Series.ofString("area", "north", "west", "north", "south", null),
                    Series.ofLong("since", 8, 0, 2, 4, 11),
                    Series.ofLong("amount", 1, 2, 3, 4, 5)));

    private static final DataFrame POSTS = DataFrame.of(
            Series.ofLong("id", 1, 2),
            Series.of("tags", DataType.list(DataType.STRING), List.of("a", "b"), List.of("c")));

    private static void assertGives(String plan, String sql) {
        String json = plan.replaceAll("@(\\w+)", "{'op':'scan','source':'$1'}")
                .replace('\'', '"')
                .replace("`", "\\\"");
        Map<String, LazyFrame> sources = new HashMap<>(Map.of("posts", POSTS.lazy()));
        TABLES.forEach((name, table) -> sources.put(name, table.lazy()));
        DataFrame expected = DuckDb.frame(sql, TABLES);
        for (boolean optimized : List.of(true, false)) {
            DataFrame actual = LazyFrame.fromJson(json, sources).collect(Broadhead.CPU.withOptimizer(optimized));
            assertThat(actual.schema().names()).isEqualTo(expected.schema().names());
            assertThat(Cells.of(Outcome.Done.of(actual))).isNotEmpty().isEqualTo(Cells.of(Outcome.Done.of(expected)));
        }
    }

    @Test
    void theSpecificationsExample() {
        assertGives(
                """
                {'op':'limit','count':10,'input':
                  {'op':'sort','by':[['total',true]],'input':
                    {'op':'group_by','keys':[['region','(col `region`)']],
                     'aggs':[['sum','total','(col `amount`)']],'input':
                      {'op':'filter','predicate':'(gt (col `amount`) (int 100))','input':@sales}}}}""",
                "SELECT region, sum(amount) AS total FROM sales WHERE amount > 100 GROUP BY ALL ORDER BY total DESC");
    }

    @Test
    void scanSelectAndWithColumns() {
        assertGives("{'op':'scan','source':'sales','columns':['day','region']}", "SELECT day, region FROM sales");
        String exprs = "'exprs':[['day','(add (col `day`) (int 1))'],['before','(col `day`)']],'input':@sales}";
        assertGives("{'op':'select'," + exprs, "SELECT day + 1 AS day, day AS before FROM sales");
        assertGives("{'op':'with_columns'," + exprs, "SELECT * REPLACE (day + 1 AS day), day AS before FROM sales");
    }

    @Test
    void aggregateAndGroupBy() {
        String aggs = """
                'aggs':[['sum','s','(col `amount`)'],['min','lo','(col `amount`)'],['max','hi','(col `amount`)'],
                        ['mean','m','(col `amount`)'],['count','known','(col `amount`)'],['count','n']],'input':@sales}""";
        String totals = "sum(amount) s, min(amount) lo, max(amount) hi, avg(amount) m, count(amount) known, count(*) n";
        assertGives("{'op':'aggregate'," + aggs, "SELECT " + totals + " FROM sales");
        assertGives(
                "{'op':'group_by','keys':[['late','(gt (col `day`) (int 4))'],['area','(col `region`)']]," + aggs,
                "SELECT day > 4 AS late, region AS area, " + totals + " FROM sales GROUP BY ALL ORDER BY min(rowid)");
    }

    /// The last value of `rate` is -0.0.
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'by':[['region',true],['day',false]]                             | region DESC, day
            'by':[['amount',true]],'nulls':'first'                           | amount DESC NULLS FIRST
            'by':[['amount',false,{'nulls':'last'}]],'nulls':'first'         | amount
            'by':[{'column':'rate','descending':true}]                       | isnan(rate), rate DESC
            'by':[['rate',true,{'float_order':'nan_largest'}]]               | rate DESC
            'by':[{'column':'rate','nulls':'first'}],'float_order':'total'   | rate NULLS FIRST, rowid DESC
            """)
    void sort(String fields, String order) {
        assertGives("{'op':'sort','input':@sales," + fields + "}", "FROM sales ORDER BY " + order + ", rowid");
    }

    @Test
    void limitUniqueAndConcat() {
        assertGives("{'op':'limit','count':3,'offset':2,'input':@sales}", "FROM sales LIMIT 3 OFFSET 2");
        assertGives(
                "{'op':'unique','subset':['region'],'input':@sales}",
                "FROM sales QUALIFY rowid = min(rowid) OVER (PARTITION BY region) ORDER BY rowid");
        assertGives("{'op':'concat','inputs':[@quotes,@quotes]}", "FROM quotes UNION ALL FROM quotes");
        assertGives("{'op':'unique','input':{'op':'concat','inputs':[@quotes,@quotes]}}", "FROM quotes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            inner | l.*, area, since, r.amount AS amount_q
            left  | l.*, area, since, r.amount AS amount_q
            right | l.* REPLACE (area AS region), area, since, r.amount AS amount_q
            full  | l.* REPLACE (coalesce(region, area) AS region), area, since, r.amount AS amount_q
            semi  | l.*
            anti  | l.*
            """)
    void join(String how, String columns) {
        boolean pairs = columns.contains("since");
        assertGives(
                """
                {'op':'sort','by':[['day',false],['amount',false]%s],'input':
                  {'op':'join','left':@sales,'right':@quotes,'left_on':['region'],'right_on':['area'],
                   'how':'%s','suffix':'_q'}}""".formatted(pairs ? ",['since',false]" : "", how),
                "SELECT %s FROM sales l %s JOIN quotes r ON region = area ORDER BY day, l.amount%s"
                        .formatted(columns, how, pairs ? ", since" : ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'strategy':'backward'                                   | since <= day
            'strategy':'forward'                                    | since >= day
            'strategy':'nearest'                                    | true
            'tolerance':1                                           | day - since IN (0, 1)
            'by':['region'],'by_right':['area'],'suffix':'_right'   | since <= day AND region = area
            """)
    void joinAsOf(String fields, String candidate) {
        assertGives(
                "{'op':'join_asof','left':@sales,'right':@quotes,'left_on':'day','right_on':'since'," + fields + "}",
                """
                SELECT l.*, area, since, r.amount AS amount_right FROM sales l LEFT JOIN quotes r ON %s
                QUALIFY row_number() OVER (PARTITION BY l.rowid ORDER BY abs(day - since), since) = 1
                ORDER BY l.rowid""".formatted(candidate));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'fn':'row_number'                           | row_number() OVER so_far
            'fn':'rank'                                 | rank() OVER with_ties
            'fn':'dense_rank'                           | dense_rank() OVER with_ties
            'fn':'lag','column':'day'                   | lag(day) OVER so_far
            'fn':'lead','column':'day','n':2            | lead(day, 2) OVER so_far
            'fn':'cum_sum','column':'day'               | sum(day) OVER so_far
            'fn':'rolling_sum','column':'day','n':2     | day + lag(day) OVER so_far
            'fn':'rolling_mean','column':'day','n':2    | (day + lag(day) OVER so_far) / 2
            'fn':'rolling_min','column':'day','n':2     | if(count(*) OVER two = 2, min(day) OVER two, NULL)
            'fn':'rolling_max','column':'day','n':2     | if(count(*) OVER two = 2, max(day) OVER two, NULL)
            'fn':'sum','column':'amount'                | sum(amount) OVER whole
            'fn':'min','column':'amount'                | min(amount) OVER whole
            'fn':'max','column':'amount'                | max(amount) OVER whole
            'fn':'mean','column':'amount'               | avg(amount) OVER whole
            'fn':'count','column':'amount'              | count(amount) OVER whole
            'fn':'count'                                | count(*) OVER whole
            """)
    void window(String fields, String value) {
        for (String nulls : List.of("last", "first")) {
            assertGives("""
                    {'op':'window','input':@sales,'specs':[
                      {'name':'w','partition_by':['region'],'order_by':[['amount',true]],'nulls':'%s',%s}]}""".formatted(nulls, fields), """
                    SELECT *, %1$s AS w FROM sales
                    WINDOW whole AS (PARTITION BY region),
                           with_ties AS (whole ORDER BY amount DESC NULLS %2$s),
                           so_far AS (whole ORDER BY amount DESC NULLS %2$s, rowid),
                           two AS (whole ORDER BY amount DESC NULLS %2$s, rowid ROWS 1 PRECEDING)
                    ORDER BY rowid""".formatted(value, nulls));
        }
    }

    @Test
    void explode() {
        assertGives(
                "{'op':'explode','columns':['tags'],'input':@posts}",
                "FROM (VALUES (1, 'a'), (1, 'b'), (2, 'c')) AS posts(id, tags)");
    }
}
