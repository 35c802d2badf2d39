package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.run.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Tables of keys, with a last column that tells their rows apart.
final class KeyTables {
    static final String ROW = "row";

    private KeyTables() {}

    /// Keys that repeat, in slices and chunks. Some tables are filtered, so that only the device knows their length.
    static LazyFrame draw(List<DataType> types, int rows, Dice dice) {
        Schema schema = Schema.of(
                IntStream.range(0, types.size()).mapToObj(i -> "k" + i).toList(), types);
        return sometimesFiltered(
                numbered(Frames.of(Nesting.rows(schema, rows, dice.oneIn(3), dice), Conditions.forRows(rows, dice))),
                rows,
                dice);
    }

    static LazyFrame sometimesFiltered(LazyFrame numbered, int rows, Dice dice) {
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
