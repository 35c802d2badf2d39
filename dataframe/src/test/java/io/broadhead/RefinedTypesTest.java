package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.TimeUnit;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

/// Plans treat a refined or a wide type as they do the plain types of its kind.
class RefinedTypesTest {
    private static final Series DAYS =
            Series.of("k", DataType.DATE, LocalDate.of(2024, 1, 1), LocalDate.of(2024, 1, 3), LocalDate.of(2024, 1, 5));
    private static final Series MILLIS = DAYS.cast(DataType.DATE64);

    @Test
    void aFilterOnTheTicksOfOneKeyIsNotCopiedToAKeyWithOtherTicks() {
        LazyFrame days = DAYS.toFrame().lazy();
        LazyFrame millis = MILLIS.toFrame().lazy();
        Expr ticks = Exprs.col("k").tryCast(DataType.INT64);
        Join matched = Join.semi().on("k");

        assertThat(millis.filter(ticks.gt(1_000_000))
                        .join(days, matched)
                        .collect()
                        .height())
                .isEqualTo(3);
        assertThat(days.filter(ticks.lt(1_000_000))
                        .join(millis, matched)
                        .collect()
                        .height())
                .isEqualTo(3);
    }

    @Test
    void theSpreadOfADate64CountsDays() {
        assertThat(MILLIS.toFrame().select(Exprs.col("k").var()).column("k").toList())
                .containsExactly(4.0);
    }

    @Test
    void describeGivesTheMeanOfADate64() {
        assertThat(MILLIS.describe().column("k").get(2)).isEqualTo("2024-01-03");
    }

    @Test
    void describeTakesALongDecimalAsANumber() {
        assertThat(Series.of("k", DataType.decimal256(50, 2), 1, 3, 5)
                        .describe()
                        .column("k")
                        .toList())
                .containsExactly(3.0, 0.0, 3.0, 2.0, 1.0, 3.0, 3.0, 5.0, 5.0);
    }

    @Test
    void keysThatJavaCannotHoldAreJoined() {
        LazyFrame distant = Series.ofLong("k", Long.MAX_VALUE, 5, -Long.MAX_VALUE, 5)
                .cast(DataType.timestamp(TimeUnit.SECOND))
                .toFrame()
                .lazy();
        Join onKey = Join.inner().on("k");

        assertThat(distant.join(distant, onKey)
                        .join(distant.groupBy("k").len(), onKey)
                        .collect()
                        .height())
                .isEqualTo(6);
    }

    @Test
    void dictionaryEncodeLooksThroughRunsAndExtensions() {
        DataType coded = DataType.dictionary(DataType.STRING);
        for (DataType type :
                List.of(DataType.runEnds(coded, DataType.INT32), DataType.extension("name", "", DataType.STRING))) {
            assertThat(Series.of("k", type, "a", null, "a").dictionaryEncode())
                    .isEqualTo(Series.of("k", coded, "a", null, "a"));
        }
    }

    @Test
    void encodedNullsTakeTheTypeOfTheOtherFrame() {
        DataFrame nulls =
                Series.of("k", DataType.dictionary(DataType.NULL), null, null).toFrame();
        DataFrame text = Series.ofString("k", "x").toFrame();

        assertThat(DataFrame.concat(nulls, text, nulls).column("k").toList())
                .containsExactly(null, null, "x", null, null);
    }
}
