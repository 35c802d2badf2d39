package io.broadhead.property.window;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;

import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.RowWindow;
import io.broadhead.expr.TimeWindow;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Types;
import io.broadhead.property.run.DuckDb;
import io.broadhead.property.run.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// The functions that SQL has, with frames of rows and of time.
class DuckDbWindowsTest {
    private static final Expr X = col("x");
    private static final List<DataType> NUMBERS = List.of(
            DataType.INT8,
            DataType.UINT16,
            DataType.INT64,
            DataType.FLOAT32,
            DataType.FLOAT64,
            DataType.decimal(9, 2),
            DataType.decimal(30, 2));
    private static final List<DataType> PLAIN = List.of(
            DataType.BOOLEAN,
            DataType.STRING,
            DataType.dictionary(DataType.STRING),
            DataType.DATE,
            DataType.INT64,
            DataType.UINT32,
            DataType.decimal(38, 3));

    private record Twin(Expr expr, String sql) {}

    private static void check(Sample sample, List<Twin> twins) {
        List<Expr> exprs = IntStream.range(0, twins.size())
                .mapToObj(i -> twins.get(i).expr.alias(i + " " + twins.get(i).sql))
                .toList();
        String sql =
                twins.stream().map(Twin::sql).collect(Collectors.joining(", ", "SELECT ", " FROM t ORDER BY rowid"));
        sample.expect(
                frame -> frame.select(exprs),
                Outcome.Done.of(DuckDb.frame(sql, Map.of("t", sample.frame()))).columns());
    }

    private static Sample numbers(Dice dice) {
        DataType type = dice.pick(NUMBERS);
        return Sample.of(dice)
                .with("g", Types.any(dice), true, 4)
                .withTimes("t")
                .with(
                        "x",
                        type,
                        () -> type instanceof DataType.Int
                                ? dice.between(0, 100)
                                : (Object) (dice.between(-400, 400) / 4.0));
    }

    /// The eight statistics in the order of their functions, each null where its window has too few values.
    private static List<Twin> statistics(List<Expr> exprs, double q, String window, String enough) {
        List<String> calls = List.of(
                "sum(x)",
                "avg(x)",
                "min(x)",
                "max(x)",
                "var_samp(x)",
                "stddev_samp(x)",
                "median(x::DOUBLE)",
                "quantile_cont(x::DOUBLE, " + q + ")");
        return IntStream.range(0, calls.size())
                .mapToObj(i -> new Twin(
                        exprs.get(i),
                        "CASE WHEN count(x) OVER (%s) %s THEN %s OVER (%1$s) END"
                                .formatted(window, enough, calls.get(i))))
                .toList();
    }

    @Property(tries = 40)
    void windowsOfRowsAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        int size = dice.pick(List.of(1, 2, 3, 4, 7, 30));
        RowWindow window = new RowWindow(size, dice.between(1, size), dice.oneIn(2));
        double q = dice.between(0, 8) / 8.0;
        boolean whole = dice.oneIn(3);
        List<Expr> exprs = Stream.of(
                        X.rollingSum(window),
                        X.rollingMean(window),
                        X.rollingMin(window),
                        X.rollingMax(window),
                        X.rollingVar(window),
                        X.rollingStd(window),
                        X.rollingMedian(window),
                        X.rollingQuantile(q, Interpolation.LINEAR, window))
                .map(expr -> whole ? expr : expr.over("g", desc("t")))
                .toList();
        int before = window.center() ? size / 2 : size - 1;
        String frame = (whole ? "ORDER BY" : "PARTITION BY g ORDER BY t DESC,")
                + " rowid ROWS BETWEEN %d PRECEDING AND %d FOLLOWING".formatted(before, size - 1 - before);
        check(numbers(dice), statistics(exprs, q, frame, ">= " + window.minSamples()));
    }

    @Property(tries = 40)
    void windowsOfTimeAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        int period = dice.between(2, 15);
        TimeWindow window = new TimeWindow(period + "i", dice.pick(List.of(Closed.values())), dice.between(1, 3));
        double q = dice.between(0, 8) / 8.0;
        List<Expr> exprs = Stream.of(
                        X.rollingSumBy("t", window),
                        X.rollingMeanBy("t", window),
                        X.rollingMinBy("t", window),
                        X.rollingMaxBy("t", window),
                        X.rollingVarBy("t", window),
                        X.rollingStdBy("t", window),
                        X.rollingMedianBy("t", window),
                        X.rollingQuantileBy("t", q, Interpolation.LINEAR, window))
                .map(expr -> expr.over("g"))
                .toList();
        String frame = "PARTITION BY g ORDER BY t RANGE BETWEEN %d PRECEDING AND %d PRECEDING"
                .formatted(
                        window.closed().holdsStart() ? period : period - 1,
                        window.closed().holdsEnd() ? 0 : 1);
        check(numbers(dice), statistics(exprs, q, frame, ">= " + window.minSamples() + " AND t IS NOT NULL"));
    }

    @Property(tries = 40)
    void positionsAndPicksAgreeOnAnyKeys(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = Sample.of(dice)
                .with("g", Types.any(dice), true, 3)
                .with("h", dice.pick(PLAIN), false, 2)
                .with("t", dice.pick(PLAIN), false, 9)
                .with("x", dice.pick(PLAIN), false, 9);
        int n = dice.between(0, 3);
        String parts = "OVER (PARTITION BY g, h";
        String ordered = parts + " ORDER BY t NULLS FIRST, rowid";
        String ranked = parts + " ORDER BY x)";
        List<Twin> twins = List.of(
                new Twin(Exprs.rowNumber(), "row_number() " + ordered + ")"),
                new Twin(X.shift(n), "lag(x, " + n + ") " + ordered + ")"),
                new Twin(
                        X.shift(-n, X.max()),
                        "lead(x, " + n + ", (SELECT max(x) FROM t u WHERE (u.g, u.h) IS NOT DISTINCT FROM (t.g, t.h))) "
                                + ordered + ")"),
                new Twin(X.forwardFill(n), "last_value(x IGNORE NULLS) " + ordered + " ROWS " + n + " PRECEDING)"),
                new Twin(X.cumCount(), "count(x) " + ordered + ")"),
                new Twin(
                        X.cumMin(true),
                        "CASE WHEN x IS NOT NULL THEN min(x) " + ordered
                                + " ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) END"),
                new Twin(X.rollingMax(RowWindow.of(3).withMinSamples(1)), "max(x) " + ordered + " ROWS 2 PRECEDING)"),
                new Twin(X.percentRank(), "percent_rank() " + ranked),
                new Twin(X.cumeDist(), "cume_dist() " + ranked),
                new Twin(
                        X.rank(),
                        "CASE WHEN x IS NOT NULL THEN (rank() " + ranked + " + count(*) " + ranked + ") / 2 END"),
                new Twin(
                        Exprs.rank(RankMethod.DENSE, desc("t"), asc("x")),
                        "dense_rank() " + parts + " ORDER BY t DESC, x)"),
                new Twin(X.isFirstDistinct(), "1 = row_number() " + parts + ", x ORDER BY t NULLS FIRST, rowid)"),
                new Twin(
                        X.isLastDistinct(),
                        "1 = row_number() " + parts + ", x ORDER BY t DESC NULLS LAST, rowid DESC)"),
                new Twin(X.isUnique(), "1 = count(*) " + parts + ", x)"),
                new Twin(X.isDuplicated(), "1 < count(*) " + parts + ", x)"),
                new Twin(X.min(), "min(x) " + parts + ")"),
                new Twin(X.count(), "count(x) " + parts + ")"));
        check(
                sample,
                twins.stream()
                        .map(twin -> new Twin(twin.expr.over("g", "h", asc("t").nullsFirst()), twin.sql))
                        .toList());
    }

    @Property(tries = 40)
    void runningTotalsAndNeighboursAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        boolean whole = dice.oneIn(3);
        int n = dice.pick(List.of(1, 1, 3, 60));
        String order = "OVER (" + (whole ? "" : "PARTITION BY g ") + "ORDER BY t, rowid)";
        check(
                numbers(dice),
                Stream.of(
                                new Twin(X.cumSum(), "CASE WHEN x IS NOT NULL THEN sum(x) " + order + " END"),
                                new Twin(X.cumMean(), "CASE WHEN x IS NOT NULL THEN avg(x) " + order + " END"),
                                new Twin(X.shift(n), "lag(x, " + n + ") " + order),
                                new Twin(X.shift(-n), "lead(x, " + n + ") " + order),
                                new Twin(Exprs.rowNumber(), "row_number() " + order),
                                new Twin(
                                        col("t").rank(RankMethod.MIN),
                                        "CASE WHEN t IS NOT NULL THEN rank() " + order.replace(", rowid", "") + " END"))
                        .map(twin ->
                                new Twin(whole ? twin.expr.over(asc("t")) : twin.expr.over("g", asc("t")), twin.sql))
                        .toList());
    }

    @Property(tries = 40)
    void aggregatesOfPartitionsAgreeOnDenseKeys(@ForAll Random random) {
        Dice dice = new Dice(random);
        int least = dice.pick(List.of(-3, 0, 100));
        Sample sample = numbers(dice)
                .with("k", dice.pick(List.of(DataType.INT8, DataType.INT64)), () -> least + dice.between(0, 9));
        check(
                sample,
                Stream.of(
                                new Twin(X.sum(), "sum(x) %s)"),
                                new Twin(X.mean(), "avg(x) %s)"),
                                new Twin(X.std(), "stddev(x) %s)"),
                                new Twin(X.first(), "first_value(x) %s ORDER BY rowid)"),
                                new Twin(X.filter(col("t").gt(2)).max(), "max(x) FILTER (t > 2) %s)"),
                                dice.oneIn(3)
                                        ? new Twin(X.nUnique(), "count(DISTINCT [x]) %s)")
                                        : new Twin(Exprs.len(), "count(*) %s)"))
                        .map(twin -> new Twin(twin.expr.over("k"), twin.sql.formatted("OVER (PARTITION BY k")))
                        .toList());
    }

    @Property(tries = 25)
    void aFilterAboveAWindowSeesTheWholePartition(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample =
                Sample.of(dice).with("g", DataType.INT8, true, 5).with("x", DataType.INT16, () -> dice.between(1, 9));
        String sql = """
                FROM (SELECT g, x, sum(x) OVER (PARTITION BY g) AS s, x / lag(x) OVER (ORDER BY rowid) - 1 AS c FROM t ORDER BY rowid)
                WHERE g > 1 AND x > 2""";
        sample.expect(
                frame -> frame.withColumns(X.pctChange().alias("c"))
                        .select(col("g"), X, X.sum().over("g").alias("s"), col("c"))
                        .filter(col("g").gt(1).and(X.gt(2))),
                Outcome.Done.of(DuckDb.frame(sql, Map.of("t", sample.frame()))).columns());
    }
}
