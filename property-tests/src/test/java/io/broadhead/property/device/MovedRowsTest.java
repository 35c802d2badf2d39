package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.intRange;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.Series;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// The steps that only move rows, with columns of every type.
@StatisticsReport(StatisticsReportMode.OFF)
class MovedRowsTest {
    private static final List<Integer> SIZES = List.of(0, 1, 33, 300, 1500);

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    private static LazyFrame some(DataFrame frame, Dice dice) {
        int rows = (int) frame.height();
        return Loads.some(frame, dice.pick(List.of(0, 1, rows / 20, rows / 2, rows / 2, rows)));
    }

    private static DataFrame frame(Dice dice) {
        return Loads.ofEveryType(dice.pick(SIZES), 6, dice);
    }

    @Property(tries = 60)
    void pickedRowsAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        LazyFrame rows = some(frame(dice), dice);
        long count = dice.pick(List.of(1L, 5L, 40L, 1400L, Long.MAX_VALUE));
        Parity.agree(rows);
        Parity.agree(rows.reverse().withRowIndex("i", -3));
        Parity.agree(rows.tail(count));
        Parity.agree(rows.slice(dice.pick(List.of(-1L, -20L, -2000L, Long.MIN_VALUE, 7L)), count));
    }

    @Example
    void nullsBesideAnEmptyDictionaryColumnAreEncoded() {
        DataFrame empty = DataFrame.of(
                Loads.keys(0), Series.of("codes", DataType.dictionary(DataType.STRING), List.<String>of()));
        for (int rows : List.of(3, 1500)) {
            Parity.agree(Loads.keys(rows)
                    .toFrame()
                    .lazy()
                    .join(empty.lazy(), Join.left().on("k")));
        }
    }

    @Property(tries = 60)
    void framesEndToEndAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        List<DataType> types = dice.several(6, 6, () -> EveryType.of(2, dice));
        DataFrame first = Loads.of(types, dice.pick(SIZES), dice);
        DataFrame second = Loads.of(types, dice.pick(SIZES), dice);
        LazyFrame all = LazyFrame.concat(some(first, dice), second.lazy(), some(second, dice));
        Parity.agree(all);
        Parity.agree(all.reverse());
    }

    @Property(tries = 30)
    void framesSideBySideAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame other = frame(dice);
        Parity.agree(LazyFrame.concatHorizontal(
                some(frame(dice), dice),
                some(other, dice).rename(name -> name + "'"),
                other.rename(name -> name + "''").lazy()));
    }

    @Property(tries = 20)
    void attachedSeriesAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        int count = dice.pick(List.of(0, 2, 300, 1500));
        Series each = Loads.ofEveryType(count, 1, dice).column("c0");
        Parity.agree(Loads.some(Loads.keys(1500).toFrame(), count)
                .withColumns(lit(each).alias("each"))
                .reverse());
    }

    @Example
    void unpivotingAgrees() {
        DataFrame frame = Loads.of(
                List.of(DataType.STRING, DataType.STRING, DataType.list(DataType.INT8)), 300, new Dice(new Random(1)));
        LazyFrame query = Loads.some(frame, 200).unpivot(List.of("c0", "c1"), List.of("k", "c2"));
        assertThat(query.explain(Parity.GPU)).contains("concat");
        Parity.agree(query);
    }

    @Example
    void copiesOfRowsAgree() {
        DataFrame frame = Loads.keys(40).toFrame();
        for (int count : List.of(0, 1, 30)) {
            LazyFrame query = Loads.some(frame, count).select(intRange(lit(0), len().mul(20)));
            assertThat(query.profile(Parity.GPU).operators())
                    .filteredOn(operator -> operator.description().startsWith("make rows"))
                    .extracting(Profile.Operator::device)
                    .containsExactly(Parity.DEVICE);
            assertThat(Parity.asPlaced(query).columns().getFirst().toList())
                    .isEqualTo(LongStream.range(0, 20L * count).boxed().toList());
        }
    }

    @Example
    void theCpuWordsWhatGoesWrong() {
        LazyFrame rows = Loads.some(Loads.keys(40).toFrame(), 3);
        Parity.agree(rows.withRowIndex("i", Long.MAX_VALUE - 2));
        assertThatThrownBy(() -> rows.withRowIndex("i", Long.MAX_VALUE - 1).collect(Parity.GPU))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("the row index \"i\" overflows i64");
        assertThatThrownBy(() -> rows.withColumns(lit(Series.ofInt("s", 1, 2))).collect(Parity.GPU))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("has 2 rows, and the frame that it meets has 3");
    }
}
