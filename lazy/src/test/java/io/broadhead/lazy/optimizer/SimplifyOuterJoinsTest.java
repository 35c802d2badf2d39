package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SimplifyOuterJoinsTest {
    @Test
    void aFilterThatDropsTheNullsMakesALeftJoinInner() {
        assertThat(plan(withItems(LEFT)
                        .filter(col("price").gt(1).or(col("label").eq("a")))))
                .startsWith("inner join on [item = item_id] in order");
        assertThat(plan(withItems(LEFT)
                        .filter(col("price").gt(1).or(col("amount").gt(1)))))
                .contains("left join");
        assertThat(plan(withItems(LEFT).filter(col("price").isNull()))).contains("left join");
    }

    @Test
    void aFullJoinKeepsOnlyTheSidesWhoseUnmatchedRowsCanPass() {
        assertThat(plan(withItems(FULL).filter(col("amount").gt(1)))).contains("left join on [item = item_id]");
        assertThat(plan(withItems(FULL).filter(col("price").gt(1)))).contains("left join on [item_id = item]");
        assertThat(plan(withItems(FULL).filter(col("price").gt(col("amount"))))).contains("inner join");
    }

    @Test
    void aLaterKeyDropsTheNullsToo() {
        assertThat(plan(join(withItems(LEFT), SHOPS, on(INNER, "price", "size"))))
                .doesNotContain("left join");
        assertThat(plan(join(withItems(LEFT), SHOPS, on(INNER, "shop", "size"))))
                .contains("left join");
        assertThat(plan(join(withItems(LEFT), SHOPS, on(ANTI, "price", "size"))))
                .contains("left join");
    }
}
