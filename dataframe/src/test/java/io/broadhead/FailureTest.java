package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.GrammarException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FailureTest {
    private static final long MAX = Long.MAX_VALUE;

    private final LazyFrame rows = DataFrame.of(
                    Series.ofLong("amount", 5, 1, MAX, 2), Series.ofString("s", "15", "n/a", "40", null))
            .lazy();

    @Test
    void aMistakeFailsWhereItIsWritten() {
        assertThatThrownBy(() -> rows.filter(col("amout").gt(1)))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessage("no column \"amout\"; did you mean \"amount\"?");
        assertThatThrownBy(() -> rows.select(col("s").add(1)))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("str");
        assertThatThrownBy(() -> rows.drop("x")).hasMessageContaining("no column \"x\"");
        assertThatThrownBy(() -> rows.query("(query (filter")).isInstanceOf(GrammarException.class);
        assertThatThrownBy(() -> QueryOptions.defaults().withThreads(0))
                .hasMessage("a query needs at least 1 thread, not 0");
    }

    @Test
    void anOverflowNamesItsOperandsAndItsSourceRowWhereverTheRowMoved() {
        Expr overflow = col("amount").add(7);
        for (LazyFrame query : List.of(
                rows.select(overflow),
                rows.filter(col("amount").gt(1)).select(overflow),
                rows.sort(desc("amount")).head(3).select(overflow),
                rows.slice(1, 3).filter(overflow.gt(0)),
                rows.groupBy("s").agg(overflow.sum()),
                rows.select(col("amount").add(Series.ofLong("b", 7, 7, 7, 7))))) {
            assertThatThrownBy(query::collect)
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContainingAll("add", String.valueOf(MAX), "7")
                    .hasMessageEndingWith(", at row 2 of the source");
        }
    }

    @Test
    void anOverflowAfterAnAggregateNamesNoRow() {
        assertThatThrownBy(rows.groupBy("s").agg(col("amount").max().add(7))::collect)
                .hasMessageContaining("add")
                .hasMessageNotContaining("row");
    }

    @Test
    void aRowThatIsNotUsedNeverRaises() {
        for (DataType type : List.of(DataType.STRING, DataType.dictionary(DataType.STRING))) {
            LazyFrame texts = rows.select(col("s").cast(type)).collect().lazy();
            Expr number = col("s").cast(DataType.INT64);
            assertThat(texts.filter(col("s").ne("n/a"))
                            .filter(number.gt(20))
                            .collect()
                            .column("s")
                            .toList())
                    .containsExactly("40");
            assertThat(texts.select(when(col("s").ne("n/a")).then(number).otherwise(0))
                            .collect()
                            .column("s")
                            .toLongArray())
                    .containsExactly(15, 0, 40, 0);
            assertThatThrownBy(texts.filter(number.gt(20))::collect).hasMessageContainingAll("\"n/a\"", "at row 1");
        }
    }

    @Test
    void everyOperatorRaisesAtTheMemoryLimitButTopKNeedsLittle() {
        LazyFrame many = Series.ofLong("n", LongStream.range(0, 2_000_000).toArray())
                .toFrame()
                .lazy();
        QueryOptions small = QueryOptions.defaults().withMemoryLimit(4 << 20).withThreads(2);
        for (LazyFrame query : List.of(
                many.select(col("n").add(1)),
                many.filter(col("n").gt(1)),
                many.sort(desc("n")),
                many.groupBy("n").len())) {
            assertThatThrownBy(() -> query.collect(small))
                    .isInstanceOf(LimitException.class)
                    .hasMessageContaining("memory limit");
        }
        assertThat(many.sort(desc("n")).head(1).collect(small).item().asLong()).isEqualTo(1_999_999);
    }

    @Test
    void aChainOfVerbsIsRefusedBeforeItExhaustsTheStack() {
        List<LazyFrame> chain = new ArrayList<>(List.of(rows.head(2)));
        assertThatThrownBy(() -> IntStream.range(0, 5000)
                        .forEach(_ -> chain.add(
                                chain.getLast().withColumns(col("amount").add(1)))))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("500 steps");
        assertThat(chain.getLast().collect().row(0).getLong("amount")).isEqualTo(5L + chain.size() - 1);
    }
}
