package io.broadhead;

import static io.broadhead.expr.Exprs.*;
import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShapeVerbsTest {
    private static final DataFrame RAIN = DataFrame.of(
            Series.ofString("city", "Oslo", "Lima", "Oslo", "Lima"),
            Series.ofString("month", "May", "May", "June", null),
            Series.ofLong("rain", 53, 1, 65, 2));
    private static final DataFrame WIDE = DataFrame.of(
            Series.ofString("city", "Oslo", "Lima"),
            Series.ofInt("May", 53, 1),
            Series.of("June", DataType.FLOAT64, 6.5, null));

    private static DataFrame throughJson(LazyFrame frame) {
        LazyFrame read = LazyFrame.fromJson(frame.toJson(), frame.sources());
        assertThat(read).isEqualTo(frame);
        return read.collect();
    }

    private static Series longs(String name, Object... values) {
        return Series.of(name, DataType.INT64, values);
    }

    @Test
    void pivotGivesAColumnToEachValueInOrderOfAppearance() {
        DataFrame expected = DataFrame.of(
                Series.ofString("city", "Oslo", "Lima"),
                longs("May", 53, 1),
                longs("June", 65, null),
                longs("null", null, 2));
        assertThat(RAIN.pivot(Pivot.on("month").index("city"))).isEqualTo(expected);
        assertThat(RAIN.pivot(Pivot.on("month").values(numeric()))).isEqualTo(expected);
        assertThat(RAIN.head(0).pivot(Pivot.on("month").index("city")))
                .isEqualTo(expected.select("city").head(0));
    }

    @Test
    void aLazyPivotTakesTheColumnsThatItIsGiven() {
        Pivot pivot = Pivot.on("month").onColumns("July", "June").index("city");
        assertThat(throughJson(RAIN.lazy().pivot(pivot)))
                .isEqualTo(DataFrame.of(
                        Series.ofString("city", "Oslo", "Lima"), longs("July", null, null), longs("June", 65, null)));
        assertThatThrownBy(() -> RAIN.lazy().pivot(Pivot.on("month").index("city")))
                .hasMessageContainingAll("\"month\"", "onColumns");
        assertThatThrownBy(() -> RAIN.lazy().pivot(pivot.onColumns(5)))
                .hasMessageContaining("no value of the column \"month\"");
    }

    @Test
    void twoValuesForACellNeedAnAggregate() {
        DataFrame twice = DataFrame.concat(RAIN, RAIN.slice(2, 1));
        Pivot pivot = Pivot.on("month").onColumns("June").index("city").values("rain");
        assertThatThrownBy(() -> twice.pivot(pivot))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("two values of \"rain\" where \"city\" is \"Oslo\" and \"month\" is \"June\"");
        assertThat(throughJson(twice.lazy().pivot(pivot.agg(Expr::sum))).column("June"))
                .isEqualTo(longs("June", 130, null));
    }

    @Test
    void severalValuesAreNamedByColumnAndLabel() {
        DataFrame totals =
                RAIN.pivot(Pivot.on("city").index().values("month", "rain").agg(Expr::count));
        assertThat(totals)
                .isEqualTo(DataFrame.of(
                        longs("month_Oslo", 2), longs("month_Lima", 1), longs("rain_Oslo", 2), longs("rain_Lima", 2)));
    }

    @Test
    void aKeyMayAlsoFillTheCells() {
        assertThat(throughJson(RAIN.lazy()
                        .pivot(Pivot.on("month")
                                .onColumns("June")
                                .index("city")
                                .values("city", "month")
                                .agg(Expr::count))))
                .isEqualTo(DataFrame.of(
                        Series.ofString("city", "Oslo", "Lima"),
                        longs("city_June", 1, null),
                        longs("month_June", 1, null)));
    }

    @Test
    void aLargePivotAgreesWithNestedMaps() {
        Random random = new Random(2);
        long[] index = random.longs(150_000, 0, 40_000).toArray();
        long[] on = random.longs(index.length, 0, 5).toArray();
        long[] values = random.longs(index.length, -99, 99).toArray();
        Map<Long, Map<Long, Long>> sums = new LinkedHashMap<>();
        for (int row = 0; row < index.length; row++) {
            sums.computeIfAbsent(index[row], _ -> new HashMap<>()).merge(on[row], values[row], Long::sum);
        }
        DataFrame wide = DataFrame.of(Series.ofLong("i", index), Series.ofLong("on", on), Series.ofLong("v", values))
                .pivot(Pivot.on("on").index("i").agg(Expr::sum));
        assertThat(wide.column("i").toList()).isEqualTo(List.copyOf(sums.keySet()));
        LongStream.range(0, 5)
                .forEach(label -> assertThat(wide.column(Long.toString(label)).toList())
                        .isEqualTo(sums.values().stream()
                                .map(cells -> cells.get(label))
                                .toList()));
    }

    @Test
    void aLabelThatIsAnIndexColumnsNameIsRefused() {
        assertThatThrownBy(
                        () -> RAIN.rename("city", "May").pivot(Pivot.on("month").index("May")))
                .hasMessageContaining("two columns are named \"May\"");
    }

    @Test
    void unpivotStacksColumnsInTheirCommonType() {
        DataFrame expected = DataFrame.of(
                Series.ofString("city", "Oslo", "Lima", "Oslo", "Lima"),
                Series.ofString("variable", "May", "May", "June", "June"),
                Series.of("value", DataType.FLOAT64, 53, 1, 6.5, null));
        assertThat(throughJson(WIDE.lazy().unpivot(List.of(), List.of("city")))).isEqualTo(expected);
        assertThat(throughJson(WIDE.lazy().unpivot(all(), "city"))).isEqualTo(expected);
        assertThat(throughJson(WIDE.lazy().unpivot(List.of("May"), List.of(), "month", "rain")))
                .isEqualTo(DataFrame.of(Series.ofString("month", "May", "May"), Series.ofInt("rain", 53, 1)));
        assertThatThrownBy(() -> WIDE.lazy().unpivot(all())).hasMessageContaining("{city: str, May: i32, June: f64}");
        assertThatThrownBy(() -> WIDE.lazy().unpivot(temporal())).hasMessageContaining("needs a column");
    }

    @Test
    void transposeTurnsRowsIntoColumns() {
        Series oslo = Series.ofDouble("Oslo", 53, 6.5);
        Series lima = Series.of("Lima", DataType.FLOAT64, 1, null);
        assertThat(WIDE.transpose("month", "city"))
                .isEqualTo(DataFrame.of(Series.ofString("month", "May", "June"), oslo, lima));
        assertThat(WIDE.drop("city").transpose())
                .isEqualTo(DataFrame.of(oslo.alias("column_0"), lima.alias("column_1")));
        assertThat(WIDE.drop("city").head(0).transpose("month"))
                .isEqualTo(Series.ofString("month", "May", "June").toFrame());
        assertThatThrownBy(WIDE::transpose).hasMessageContaining("city: str");
    }

    @Test
    void aRowIndexComesFirstAndStopsFilters() {
        DataFrame lima =
                throughJson(RAIN.lazy().withRowIndex("n", 10).filter(col("city").eq("Lima")));
        assertThat(lima.columns().getFirst()).isEqualTo(longs("n", 11, 13));
        assertThat(RAIN.lazy().withRowIndex().select("index").collect())
                .isEqualTo(longs("index", 0, 1, 2, 3).toFrame());
        assertThatThrownBy(() -> RAIN.lazy().withRowIndex("rain")).hasMessageContaining("\"rain\"");
        assertThatThrownBy(() -> RAIN.withRowIndex("n", Long.MAX_VALUE - 2)).hasMessageContaining("overflows");
    }

    @Test
    void fillNullFillsTheColumnsOfItsKind() {
        DataFrame gaps = DataFrame.of(longs("n", 1, null), Series.ofString("s", null, "x"));
        assertThat(throughJson(gaps.lazy().fillNull(0))).isEqualTo(DataFrame.of(longs("n", 1, 0), gaps.column("s")));
        assertThat(gaps.fillNull("?")).isEqualTo(DataFrame.of(gaps.column("n"), Series.ofString("s", "?", "x")));
        assertThat(gaps.fillNull(Instant.EPOCH)).isEqualTo(gaps);
        assertThat(gaps.fillNull(all().max()))
                .isEqualTo(DataFrame.of(longs("n", 1, 1), Series.ofString("s", "x", "x")));
    }

    @Test
    void renameTakesAFunction() {
        assertThat(RAIN.rename(name -> name.substring(0, 1)).schema().names()).containsExactly("c", "m", "r");
    }
}
