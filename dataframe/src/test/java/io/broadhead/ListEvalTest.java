package io.broadhead;

import static io.broadhead.Nests.*;
import static io.broadhead.expr.Exprs.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.ListOps;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/// Expressions of a list's elements, flattening, and the methods whose results depend on a frame.
class ListEvalTest {
    private static final DataFrame FRAME =
            DataFrame.of(series("a", INTS, of(1, 3), of(), null, of(4, null, 8)), Series.ofLong("k", 10, 10, 30, 30));
    private static final ListOps<Expr> A = col("a").list();

    private static List<?> values(Expr expr) {
        return FRAME.select(expr).columns().getFirst().toList();
    }

    @Test
    void aggregatesWorkWithinEachListAndColumnsHaveOneValue() {
        assertThat(values(A.eval(element().sub(element().mean()))))
                .isEqualTo(of(of(-1.0, 1.0), of(), null, of(-2.0, null, 2.0)));
        assertThat(values(A.agg(element().count().add(col("k"))))).isEqualTo(of(12, 10, null, 32));
        assertThat(values(A.eval(element().max()))).isEqualTo(of(of(3), of((Object) null), null, of(8)));
        assertThat(values(A.var())).isEqualTo(of(2.0, null, null, 8.0));
        assertThat(values(A.eval(element().repeatBy(2).list().flatten())))
                .isEqualTo(of(of(1, 1, 3, 3), of(), null, of(4, 4, null, null, 8, 8)));
        assertThatThrownBy(() -> values(element())).hasMessageContaining("only within list().eval");
    }

    @Test
    void anElementThatFailsRaisesOnlyIfItsRowIsUsed() {
        Expr large = element().mul(Long.MAX_VALUE / 5);
        for (Expr each : List.of(large, large.reverse())) {
            assertThatThrownBy(() -> values(A.eval(each))).hasMessageContainingAll("multiply_checked(8, ", "row 3");
            assertThat(values(when(col("k").eq(10))
                            .then(A.eval(each).list().len())
                            .otherwise(-1)))
                    .isEqualTo(of(2, 0, -1, -1));
        }
    }

    @Test
    void manyListsAndLongOnesAreEvaluatedWhole() {
        Series lists = Series.ofLong("n", LongStream.range(0, 2500).toArray()).pipe(n -> intRanges(0, n));
        List<Long> sums =
                LongStream.range(1, 2500).map(n -> n * (n - 1) / 2).boxed().toList();
        assertThat(lists.list()
                        .agg(element().mul(-1).sum().neg())
                        .slice(1, 2499)
                        .toList())
                .isEqualTo(sums);
        assertThat(lists.list()
                        .eval(element().cumSum())
                        .list()
                        .last()
                        .slice(1, 2499)
                        .toList())
                .isEqualTo(sums);
    }

    @Test
    void listsFlattenInSelectInGroupsAndUnderAggregates() {
        assertThat(values(A.flatten().sum())).isEqualTo(of(16));
        assertThat(FRAME.select(A.parentIndices().alias("row"), A.flatten().mul(2))
                        .column("a")
                        .toList())
                .isEqualTo(of(2, 6, 8, null, 16));
        assertThat(FRAME.groupBy("k").agg(A.flatten()).column("a").toList()).isEqualTo(of(of(1, 3), of(4, null, 8)));
        assertThat(values(col("k").reshape(-1, 2))).isEqualTo(of(of(10, 10), of(30, 30)));
        assertThatThrownBy(() -> FRAME.withColumns(A.flatten())).isInstanceOf(BroadheadException.class);
        assertThatThrownBy(() -> values(col("k").reshape(-1, 3))).hasMessageContaining("cannot reshape 4 values");
    }

    @Test
    void aSampleHasDistinctElementsAndFavoursNone() {
        Series drawn = Series.ofLong("n", new long[4000])
                .pipe(n -> intRanges(n, 4))
                .list()
                .sample(2, false, true, 7);
        assertThat(drawn.list().nUnique().min().asLong()).isEqualTo(2);
        assertThat(drawn.list().first().valueCounts().column("count").toLongArray())
                .hasSize(4)
                .satisfies(counts -> assertThat(LongStream.of(counts)).allMatch(count -> Math.abs(count - 1000) < 150));
        assertThatThrownBy(() -> values(A.sample(2)))
                .hasMessageContainingAll("cannot sample 2 of a list of 0", "row 1");
    }

    @Test
    void fieldsAndVariantsBecomeColumns() {
        assertThat(FRAME.select(struct("a", "k").struct().unnest())).isEqualTo(FRAME);
        assertThat(FRAME.select(col("k").minMax().struct().fields("max"))
                        .column("max")
                        .toList())
                .isEqualTo(of(30));
        DataType union = DataType.denseUnion(Schema.of(List.of("n", "s"), List.of(DataType.INT64, DataType.STRING)));
        Series values = series("u", union, Map.entry("s", "x"), null, Map.entry("n", 1L));
        assertThat(values.struct().variant().toList()).isEqualTo(of("s", null, "n"));
        assertThat(values.children()).map(Series::toList).isEqualTo(of(of(null, null, 1), of("x", null, null)));
    }

    @Test
    void listsOfIntegersAndOfFloatsJoinExactly() {
        long big = 1L << 53;
        DataFrame left =
                series("k", INTS, of(big + 1), of(big), of((Object) null)).toFrame();
        DataFrame right = series("k", DataType.list(DataType.FLOAT64), of((double) big), of((Object) null))
                .toFrame();
        assertThat(left.join(right, Join.semi().on("k")).column("k").toList())
                .isEqualTo(of(of(big), of((Object) null)));
    }
}
