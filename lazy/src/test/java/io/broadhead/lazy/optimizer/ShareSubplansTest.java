package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.lazy.Draft;
import org.junit.jupiter.api.Test;

class ShareSubplansTest {
    private static final Draft TOTALS =
            SALES.groupBy(col("shop"), col("amount").sum(), col("item").max(), len());

    @Test
    void aRepeatedAggregateIsComputedOnceWithWhatAllItsReadersNeed() {
        assertThat(plan(concat(
                        TOTALS.select(col("amount").alias("x")),
                        TOTALS.select(col("item").alias("x")))))
                .isEqualTo("""
                concat
                  project [x = amount]
                    shared 1
                      project [amount, item]
                        aggregate [amount = (sum amount), item = (max item)] by [shop]
                          scan sales [item, shop, amount]
                  project [x = item]
                    shared 1
                """);
    }

    @Test
    void oneReaderThatSeesTheOrderKeepsIt() {
        assertThat(plan(concat(TOTALS.unordered(), TOTALS)))
                .contains("shared 1")
                .doesNotContain("unordered");
        assertThat(plan(concat(TOTALS, TOTALS).unordered())).contains("unordered");
    }

    @Test
    void partsThatDifferOnlyInALiteralsTypeAreNotShared() {
        Draft single = SALES.select(col("amount").mul(0.1f).sum());
        Draft doubled = SALES.select(col("amount").mul(0.1).sum());
        assertThat(plan(concat(single, doubled))).doesNotContain("shared");
    }

    @Test
    void aScanIsReadAgainRatherThanHeld() {
        assertThat(plan(join(SALES, SALES, on(INNER, "item", "item")))).doesNotContain("shared");
    }
}
