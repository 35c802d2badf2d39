package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.SortOrder;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;

/// Sorts and their first rows are the CPU's, ties included.
class DeviceSortTest {
    /// More than one threadgroup sorts, and more than a top-k leaves to a sort.
    private static final int PAST_A_TILE = 4200;

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    @Property(tries = 60)
    void keysOfEveryTypeSortInEveryOrder(@ForAll Random random) {
        Dice dice = new Dice(random);
        LazyFrame keys = KeyTables.draw(dice.several(1, 3, () -> EveryType.of(0, dice)), dice.between(0, 70), dice);
        Parity.agree(keys.sort(orders(keys, dice)));
    }

    @Property(tries = 8)
    void theFirstRowsAreThoseOfTheSort(@ForAll Random random) {
        Dice dice = new Dice(random);
        LazyFrame keys = KeyTables.draw(dice.several(1, 3, () -> EveryType.of(0, dice)), 3 * PAST_A_TILE, dice);
        Parity.agree(keys.sort(orders(keys, dice)).head(dice.pick(List.of(0, 1, 10, 10, 2000))));
    }

    @Example
    void floatsTakeEachOrder() {
        double negativeNaN = Double.longBitsToDouble(0xFFF8_0000_0000_0001L);
        List<Double> values = Arrays.asList(
                0.0,
                Double.NaN,
                -0.0,
                null,
                negativeNaN,
                1 / 0.0,
                -1 / 0.0,
                0.0,
                1e-40,
                -1e-40,
                Double.NaN,
                null,
                -2.5);
        for (DataType type : List.of(DataType.FLOAT32, DataType.FLOAT64)) {
            LazyFrame frame = KeyTables.numbered(
                    Series.of("k", DataType.FLOAT64, values).cast(type).toFrame());
            for (FloatOrder floats : FloatOrder.values()) {
                for (SortKey key : List.of(
                        asc("k"), desc("k"), asc("k").nullsFirst(), desc("k").nullsFirst())) {
                    Parity.agree(frame.sort(key.floatOrder(floats)));
                }
            }
        }
    }

    /// The first key ties for most rows, so the selection has to go on to the later words.
    @Example
    void manyTilesOfWideAndTiedKeysStayStable() {
        Random random = new Random(1);
        int rows = 3 * PAST_A_TILE;
        LazyFrame frame = KeyTables.numbered(DataFrame.of(
                Series.ofLong(
                        "tied",
                        random.longs(rows)
                                .map(k -> k % 500 == 0 ? k : Long.MAX_VALUE)
                                .toArray()),
                Series.ofLong(
                        "narrow", random.longs(rows, -3, 3).map(k -> k << 20).toArray()),
                Series.ofLong("constant", new long[rows])));
        Parity.agree(frame.sort(asc("constant"), desc("narrow"), asc("tied")));
        Parity.agree(frame.sort(asc("tied"), desc("narrow")).head(100));
        Parity.agree(frame.sort("tied").head(100));
        Parity.agree(frame.sort("constant").head(5));
    }

    @Property(tries = 6)
    void stringsThatShareLongPrefixesSort(@ForAll Random random) {
        Dice dice = new Dice(random);
        List<String> strings = new ArrayList<>(List.of("p".repeat(dice.pick(List.of(0, 9, 40)))));
        int rows = dice.oneIn(3) ? PAST_A_TILE : 300;
        while (strings.size() < rows) {
            String stem = dice.oneIn(20)
                    ? strings.getLast().substring(strings.getLast().length() / 2)
                    : dice.pick(strings);
            strings.add(stem + dice.pick(List.of("", "\0", "a", "é", "z")).repeat(dice.pick(List.of(1, 1, 7, 8, 30))));
        }
        Collections.shuffle(strings, random);
        strings.replaceAll(string -> dice.oneIn(30) ? null : string);
        Series column = Series.of("k", DataType.STRING, strings);
        LazyFrame frame =
                KeyTables.numbered((dice.oneIn(3) ? column.dictionaryEncode().head(rows / 2) : column).toFrame());
        List<SortKey> order = orders(frame, dice);
        Parity.agree(frame.sort(order));
        Parity.agree(frame.sort(order.getFirst(), desc(KeyTables.ROW)).head(20));
    }

    private static List<SortKey> orders(LazyFrame keys, Dice dice) {
        return KeyTables.keys(keys).stream()
                .map(name -> new SortKey(
                        col(name),
                        new SortOrder(dice.oneIn(2), dice.oneIn(2), dice.pick(List.of(FloatOrder.values())))))
                .toList();
    }
}
