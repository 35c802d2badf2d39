package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.run.Broadhead;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;

/// An as-of join chooses the partners that the CPU does, ties included.
class DeviceAsOfTest {
    private static final List<DataType> NUMBERS =
            List.of(DataType.INT8, DataType.UINT16, DataType.INT32, DataType.INT64, DataType.UINT64, DataType.FLOAT64);
    private static final List<DataType> OTHER_TIMES = List.of(
            DataType.FLOAT32,
            DataType.DATE,
            DataType.duration(TimeUnit.SECOND),
            DataType.decimal(9, 2),
            DataType.dictionary(DataType.INT64));

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    /// Both sides are cut from one table, so that their keys and times meet.
    @Property(tries = 60)
    void timesAndKeysOfEveryTypeFindTheSamePartners(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataType time = dice.pick(dice.oneIn(4) ? OTHER_TIMES : NUMBERS);
        List<DataType> types = new ArrayList<>(List.of(time));
        types.addAll(dice.several(0, 2, () -> EveryType.of(0, dice)));
        int rows = dice.pick(List.of(0, 9, 300, 300));
        DataFrame table = KeyTables.draw(types, rows, dice).collect(Broadhead.CPU);
        int cut = dice.oneIn(10) ? 0 : rows / 3;

        Join.AsOf join = anyWay(Join.asOf("k0"), dice);
        if (types.size() > 1) {
            join = types.size() == 2 ? join.by("k1") : join.by("k1", "k2");
        }
        if (!time.equals(DataType.DATE) && dice.oneIn(2)) {
            join = join.tolerance(dice.<Number>pick(List.of(0, 1, 2.5, 100, Long.MAX_VALUE, 1e30)));
        }
        LazyFrame left = table.slice(cut, rows).lazy();
        LazyFrame right = table.head(dice.oneIn(2) ? cut : rows).lazy();
        Parity.agree(left.join(right, join));
    }

    /// One key has most rows, times repeat, and only the device knows how long the sides are.
    @Property(tries = 6)
    void manyTilesOfSkewedKeysFindTheSamePartners(@ForAll Random random) {
        Dice dice = new Dice(random);
        Join.AsOf join = anyWay(Join.asOf("t"), dice);
        Parity.agree(ticks(random)
                .join(ticks(random), dice.oneIn(3) ? join : join.by("k").tolerance(40)));
    }

    private static LazyFrame ticks(Random random) {
        int rows = 9000;
        return KeyTables.numbered(DataFrame.of(
                        Series.ofLong("t", random.longs(rows, -2000, 2000).toArray()),
                        Series.ofLong(
                                "k",
                                random.longs(rows, -200, 100)
                                        .map(key -> Math.max(key, 0))
                                        .toArray())))
                .filter(col(KeyTables.ROW).ge(500));
    }

    private static Join.AsOf anyWay(Join.AsOf join, Dice dice) {
        return dice.pick(List.of(join.backward(), join.forward(), join.nearest(), join.nearest()))
                .allowExactMatches(dice.oneIn(2));
    }

    @Example
    void nearestGoesBackOnATieAndNeverToNaN() {
        double infinity = Double.POSITIVE_INFINITY;
        LazyFrame left = Series.of("t", DataType.FLOAT64, 1.0, 1.5, -0.0, Double.NaN, null, infinity, -infinity)
                .toFrame()
                .lazy();
        LazyFrame right =
                KeyTables.numbered(Series.of("t", DataType.FLOAT64, Double.NaN, 2.0, 0.0, null, -0.0, 2.0, -infinity)
                        .toFrame());

        assertThat(partners(left.join(right, Join.asOf("t").nearest())))
                .containsExactly(4L, 1L, 4L, null, null, 5L, 6L);
        assertThat(partners(left.join(right, Join.asOf("t").forward().tolerance(0.5))))
                .containsExactly(null, 1L, 2L, null, null, null, 6L);
    }

    private static List<Object> partners(LazyFrame joined) {
        return Parity.wholly(joined).column(KeyTables.ROW).toList();
    }
}
