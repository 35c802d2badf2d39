package io.broadhead.property.device;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.run.Frames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Frames whose columns ride through a device, and a filter that reads none of them.
final class Loads {
    private Loads() {}

    /// The column `k` holds the numbers below `rows` in a random order. The others have any types and chunks.
    static DataFrame ofEveryType(int rows, int columns, Dice dice) {
        return of(dice.several(columns, columns, () -> EveryType.of(2, dice)), rows, dice);
    }

    static DataFrame of(List<DataType> types, int rows, Dice dice) {
        List<Series> columns = new ArrayList<>(List.of(keys(rows)));
        columns.addAll(drawn("c", types, rows, false, dice).columns());
        return DataFrame.of(columns);
    }

    /// Columns in any chunks, each named by a prefix and its number.
    static DataFrame drawn(String prefix, List<DataType> types, int rows, boolean tame, Dice dice) {
        Schema schema = Schema.of(
                IntStream.range(0, types.size()).mapToObj(i -> prefix + i).toList(), types);
        return Frames.of(Nesting.rows(schema, rows, tame, dice), Conditions.forRows(rows, dice));
    }

    static Series series(String name, DataType type, int rows, IntFunction<@Nullable Object> value) {
        return Series.of(name, type, IntStream.range(0, rows).mapToObj(value).toList());
    }

    static Series keys(int rows) {
        List<Long> keys = LongStream.range(0, rows).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(keys, new Random(rows));
        return Series.of("k", DataType.INT64, keys);
    }

    /// So many rows, whose number only the device knows.
    static LazyFrame some(DataFrame frame, long count) {
        return frame.lazy().filter(Exprs.col("k").lt(count));
    }
}
