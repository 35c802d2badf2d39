package io.broadhead;

import static io.broadhead.Nests.*;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.concatList;
import static io.broadhead.expr.Exprs.when;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ListFunctionsTest {
    private static final Series LISTS = series("a", INTS, of(3, null, 1, 3), of(), null, of((Object) null), of(7));
    private static final DataType REALS = DataType.list(DataType.FLOAT64);

    @Test
    void lengthsCountNulls() {
        assertThat(LISTS.list().len().toList()).isEqualTo(of(4, 0, null, 1, 1));
    }

    @Test
    void firstAndLastAreNullWhereThereIsNoElement() {
        assertThat(LISTS.list().first().toList()).isEqualTo(of(3, null, null, null, 7));
        assertThat(LISTS.list().get(-2, true).toList()).isEqualTo(of(1, null, null, null, null));
        assertThat(series("s", WORDS, of("a", "b"), of()).list().last().toList())
                .isEqualTo(of("b", null));
    }

    @Test
    void getRaisesAndNamesTheRow() {
        assertThatThrownBy(() -> LISTS.list().get(0))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("a list of 0 elements has none at the index 0", "row 1");
    }

    @Test
    void aRowInAnUnselectedBranchNeverRaises() {
        Expr list = col("a");
        Expr nested = concatList(list.list().get(0).add(1), 5).list().sum();
        assertThat(LISTS.toFrame()
                        .select(when(list.list().len().gt(0))
                                .then(nested)
                                .otherwise(-1)
                                .alias("x"))
                        .column("x")
                        .toList())
                .isEqualTo(of(9, -1, -1, 5, 13));
    }

    @Test
    void aFailureInAnArgumentComesThroughWithItsOwnMessage() {
        DataFrame frame = DataFrame.of(Series.ofLong("n", 1, Long.MAX_VALUE));
        assertThatThrownBy(() -> frame.select(
                        concatList(col("n").add(1)).list().reverse().list().len()))
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("add_checked(9223372036854775807, 1) overflows", "row 1");
    }

    @Test
    void slicesAreCutToTheList() {
        Series lists = series("a", INTS, of(1, 2, 3), of(4), null);
        assertThat(lists.list().slice(1).toList()).isEqualTo(of(of(2, 3), of(), null));
        assertThat(lists.list().slice(-2, 1).toList()).isEqualTo(of(of(2), of(), null));
        assertThat(lists.list().head(2).toList()).isEqualTo(of(of(1, 2), of(4), null));
        assertThat(lists.list().tail(2).toList()).isEqualTo(of(of(2, 3), of(4), null));
        assertThat(lists.list().slice(Long.MIN_VALUE).toList()).isEqualTo(of(of(1, 2), of(), null));
        assertThatThrownBy(() -> lists.list().head(-1)).hasMessageContaining("a list has no slice of -1 elements");
    }

    @Test
    void totalsSkipNullsAndAreNullOnNoValues() {
        assertThat(LISTS.list().sum().toList()).isEqualTo(of(7, null, null, null, 7));
        assertThat(LISTS.list().mean().toList()).isEqualTo(of(7 / 3.0, null, null, null, 7.0));
        assertThat(LISTS.list().min().toList()).isEqualTo(of(1, null, null, null, 7));
    }

    @Test
    void aSumFailsOnlyIfItsTotalDoesNotFit() {
        assertThat(series("a", INTS, of(Long.MAX_VALUE, 5, -6), null)
                        .list()
                        .sum()
                        .get(0))
                .isEqualTo(Long.MAX_VALUE - 1);
        assertThatThrownBy(() ->
                        series("a", INTS, of(Long.MAX_VALUE, 1), null).list().sum())
                .hasMessageContaining("the sum of a list overflows i64: the total is 9223372036854775808, at row 0");
        BigDecimal most = new BigDecimal("9".repeat(38));
        DataType wide = DataType.list(DataType.decimal(38, 0));
        assertThat(series("a", wide, of(most, most, most, most.negate(), most.negate()), null)
                        .list()
                        .sum()
                        .get(0))
                .isEqualTo(most);
        assertThatThrownBy(() -> series("a", wide, of(most, most, most, most), null)
                        .list()
                        .sum())
                .hasMessageContaining("overflows");
    }

    @Test
    void extremesSkipNaNUnlessNothingElseIsLeft() {
        Series reals = series("a", REALS, of(NaN, 1.0, 2.0, NaN), of(NaN, null));
        assertThat(reals.list().max().toList()).isEqualTo(of(2.0, NaN));
        assertThat(reals.list().min().toList()).isEqualTo(of(1.0, NaN));
    }

    @Test
    void sortsPutNaNAndNullsLastInBothDirections() {
        Series reals = series("a", REALS, of(null, NaN, 2.0, -1.0), null);
        assertThat(reals.list().sort().get(0)).isEqualTo(of(-1.0, 2.0, NaN, null));
        assertThat(reals.list().sort(true).get(0)).isEqualTo(of(2.0, -1.0, NaN, null));
        assertThat(reals.list().sort(false, false).get(0)).isEqualTo(of(null, NaN, -1.0, 2.0));
    }

    @Test
    void uniqueAndContainsCompareAsKeysDo() {
        Series reals = series("a", REALS, of(NaN, 0.0, null, -0.0, NaN, null), of(1.0));
        assertThat(reals.list().unique().get(0)).isEqualTo(of(NaN, 0.0, null));
        assertThat(reals.list().contains(NaN).toList()).containsExactly(true, false);
        assertThat(reals.list().contains(null).toList()).containsExactly(true, false);
        assertThat(reals.list().contains(1).toList()).containsExactly(false, true);
    }

    @Test
    void joinSkipsNullsUnlessAsked() {
        Series words = series("a", WORDS, of("", "a", null, "b"), of(), null, of("c"));
        assertThat(words.list().join("--").toList()).containsExactly("--a--b", "", null, "c");
        assertThat(words.list().join("-", false).toList()).containsExactly(null, "", null, "c");
    }

    @Test
    void concatListPromotesItsParts() {
        DataFrame frame = DataFrame.of(
                series("a", DataType.list(DataType.INT8), of(1), null, of()),
                series("b", DataType.FLOAT64, 0.5, 1.0, null));
        assertThat(frame.select(concatList("a", "b", List.of(2))).column("a").toList())
                .isEqualTo(of(of(1.0, 0.5, 2.0), null, of(null, 2.0)));
    }

    @Test
    void aListLongerThanABatchIsReadWhole() {
        List<Long> rising = LongStream.range(0, 5000).boxed().toList();
        Series lists = series("a", INTS, of(1), rising.reversed(), of(2));
        assertThat(lists.list().sum().toList()).isEqualTo(of(1, 12_497_500, 2));
        assertThat(lists.list().sort().get(1)).isEqualTo(rising);
        assertThat(lists.list().reverse().get(1)).isEqualTo(rising);
        assertThat(lists.list().contains(0).toList()).containsExactly(false, true, false);
    }

    @Test
    void aFunctionOfAnotherTypeIsRefusedBeforeDataIsRead() {
        assertThatThrownBy(() -> series("tags", WORDS)
                        .toFrame()
                        .lazy()
                        .select(col("tags").list().sum())
                        .schema())
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContainingAll(
                        "list_sum takes a list of Booleans, durations or numbers, not ((list str))", "tags");
    }

    @Test
    void aMapJoinsAListAsOneValue() {
        Series maps = Series.of("m", DataType.map(DataType.STRING, DataType.INT64), Map.of("a", 1), null);

        assertThat(maps.pipe(map -> Exprs.concatList(map, map)).toList()).hasToString("[[{a=1}, {a=1}], [null, null]]");
        assertThat(maps.repeatBy(1).list().concat(maps.reverse()).toList())
                .hasToString("[[{a=1}, null], [null, {a=1}]]");
    }
}
