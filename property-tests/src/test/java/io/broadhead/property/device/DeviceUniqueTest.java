package io.broadhead.property.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Keep;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.run.Broadhead;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;

/// Unique rows and dictionaries are the CPU's.
class DeviceUniqueTest {
    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    @Property(tries = 40)
    void keysOfEveryTypeKeepTheSameRows(@ForAll Random random) {
        Dice dice = new Dice(random);
        LazyFrame table = KeyTables.draw(dice.several(1, 3, () -> EveryType.of(0, dice)), dice.between(0, 70), dice);
        agreeOnEveryKeep(table);
    }

    /// One key has half of the rows. The others have one or a few, and outnumber the slots of a first table.
    @Example
    void manyKeysBesideAFrequentOneKeepTheSameRows() {
        long[] keys = new Random(1)
                .longs(200_000, -100_000, 100_000)
                .map(key -> Math.max(key, 0) * 1_000_003)
                .toArray();
        agreeOnEveryKeep(KeyTables.numbered(Series.ofLong("k", keys).toFrame()));
    }

    private static void agreeOnEveryKeep(LazyFrame table) {
        for (Keep keep : Keep.values()) {
            Parity.agree(table.unique(keep, KeyTables.keys(table).toArray(String[]::new)));
        }
    }

    @Example
    void nestedKeysAreLeftToTheCpu() {
        LazyFrame lists = KeyTables.numbered(Series.of("k", DataType.list(DataType.INT32), List.of(1), List.of(1))
                .toFrame());
        for (LazyFrame query : List.of(lists.unique("k"), lists.sort("k"))) {
            assertThat(Parity.refusals(query)).anyMatch(line -> line.contains("only the CPU handles"));
            assertThat(Parity.asPlaced(query)).isEqualTo(query.collect(Broadhead.CPU));
        }
    }

    /// The types are fixed, so that one program serves every try.
    @Property(tries = 8)
    void aDictionaryHasEachValueOnceInOrderOfAppearance(@ForAll Random random) {
        Dice dice = new Dice(random);
        List<DataType> types = List.of(
                DataType.BOOLEAN,
                DataType.INT8,
                DataType.INT64,
                DataType.FLOAT32,
                DataType.FLOAT64,
                DataType.decimal(38, 2),
                DataType.STRING);
        LazyFrame table = KeyTables.draw(types, dice.pick(List.of(1, 33, 70, 3000)), dice);
        assertEncodes(table.drop(KeyTables.ROW));
    }

    @Example
    void aDictionaryKeepsTheZerosApartAndMayBeEmpty() {
        assertEncodes(DataFrame.of(
                        Series.of("doubles", DataType.FLOAT64, 0.0, -0.0, null, Double.NaN, 0.0, -0.0),
                        Series.of("floats", DataType.FLOAT32, -0f, 0f, 0f, Float.NaN, null, -0f),
                        Series.of("nulls", DataType.STRING, Collections.nCopies(6, null)))
                .lazy());
    }

    private static void assertEncodes(LazyFrame table) {
        DataFrame encoded = Parity.wholly(table.select(Exprs.all().dictionaryEncode()));
        for (Series plain : table.collect(Broadhead.CPU).columns()) {
            Series series = encoded.column(plain.name());
            assertThat(series.dtype()).isEqualTo(DataType.dictionary(plain.dtype()));
            assertThat(series.toList()).isEqualTo(plain.toList());
            assertThat(entries(series).stream().map(DeviceUniqueTest::exactly).toList())
                    .isEqualTo(plain.toList().stream()
                            .filter(Objects::nonNull)
                            .map(DeviceUniqueTest::exactly)
                            .distinct()
                            .toList());
        }
    }

    /// Boxed NaNs are all equal, and a dictionary tells them apart.
    private static Object exactly(Object value) {
        return switch (value) {
            case Float single -> Float.floatToRawIntBits(single);
            case Double real -> Double.doubleToRawLongBits(real);
            default -> value;
        };
    }

    private static List<Object> entries(Series series) {
        return ((Column) series.storage())
                .chunks().stream()
                        .map(Chunk::codebook)
                        .distinct()
                        .flatMap(codebook -> IntStream.range(0, codebook.size()).mapToObj(codebook.values()::get))
                        .toList();
    }
}
