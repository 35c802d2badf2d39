package io.broadhead.property;

import static io.broadhead.expr.Exprs.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.ListOps;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// Functions of lists and structs give what pyarrow does, in each layout of lists.
class ListOracleTest {
    private static final List<DataType> ELEMENTS = List.of(
            DataType.INT8,
            DataType.UINT64,
            DataType.FLOAT64,
            DataType.decimal(20, 2),
            DataType.STRING,
            DataType.DATE,
            DataType.BINARY,
            DataType.duration(TimeUnit.MILLISECOND));

    @Property(tries = 40)
    void eachFunctionAgreesWithPyarrow(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataType element = dice.pick(ELEMENTS);
        int count = dice.between(1, 20);
        Rows rows =
                Nesting.rows(Schema.of(List.of("a", "b"), List.of(DataType.list(element), element)), count, true, dice);
        Conditions conditions = Conditions.forRows(count, dice);
        DataFrame plain = Frames.of(rows, Conditions.PLAIN);
        DataType layout = dice.pick(List.of(
                DataType.list(element), DataType.largeList(element), DataType.listView(DataType.dictionary(element))));
        DataFrame frame = Frames.of(rows, conditions).withColumns(col("a").cast(layout));
        calls(element, dice)
                .forEach((call, expr) -> assertThat(
                                ((Outcome.Done) Broadhead.run(conditions, () -> frame.select(expr))).columns())
                        .as("%s on %s", expr, rows)
                        .isEqualTo(Pyarrow.nested(call, plain).columns()));
        assertThat(Outcome.Done.of(frame.withRowIndex("row")
                                .explode("a")
                                .select(col("row").cast(DataType.INT64), col("a")))
                        .columns())
                .isEqualTo(Pyarrow.nested("[\"explode\"]", plain).columns());
    }

    /// Each call as the oracle takes it, with the expression that means the same.
    private static Map<String, Expr> calls(DataType element, Dice dice) {
        ListOps<Expr> lists = col("a").list();
        int index = dice.between(-4, 4);
        int length = dice.between(0, 4);
        Map<String, Expr> calls = new LinkedHashMap<>();
        calls.put("[\"len\"]", lists.len());
        calls.put("[\"element\", " + index + "]", lists.get(index, true));
        calls.put("[\"sublist\", " + index + ", " + length + "]", lists.slice(index, length));
        calls.put("[\"sort\", \"ascending\", \"at_end\"]", lists.sort(false, true));
        calls.put("[\"sort\", \"descending\", \"at_start\"]", lists.sort(true, false));
        calls.put("[\"unique\"]", lists.unique());
        calls.put("[\"reverse\"]", lists.reverse());
        calls.put("[\"min\"]", lists.min());
        calls.put("[\"max\"]", lists.max());
        calls.put("[\"contains\"]", lists.contains(col("b")));
        calls.put("[\"concat\"]", concatList("a", "b", "a"));
        calls.put("[\"struct\"]", struct("a", "b"));
        if (element instanceof DataType.Int) {
            calls.put("[\"sum\"]", lists.sum());
            calls.put("[\"mean\"]", lists.mean());
        }
        if (element.equals(DataType.STRING)) {
            calls.put("[\"join\", \"+\", false]", lists.join("+", false));
            calls.put("[\"join\", \"\", true]", lists.join("", true));
        }
        return calls;
    }
}
