package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.property.generate.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/// Tables of keys, with a last column that tells their rows apart.
final class KeyTables {
    static final String ROW = "row";

    private KeyTables() {}

    /// Keys that repeat, in slices and chunks. Some tables are filtered, so that only the device knows their length.
    static LazyFrame draw(List<DataType> types, int rows, Dice dice) {
        LazyFrame numbered = numbered(Loads.drawn("k", types, rows, dice.oneIn(3), dice));
        return dice.oneIn(3) ? numbered.filter(col(ROW).ge(dice.oneIn(8) ? rows : rows / 3)) : numbered;
    }

    static LazyFrame numbered(DataFrame keys) {
        List<Series> columns = new ArrayList<>(keys.columns());
        columns.add(Series.ofLong(
                ROW, LongStream.range(0, columns.getFirst().length()).toArray()));
        return DataFrame.of(columns).lazy();
    }

    static List<String> keys(LazyFrame table) {
        return table.schema().names().stream().filter(name -> !name.equals(ROW)).toList();
    }
}
