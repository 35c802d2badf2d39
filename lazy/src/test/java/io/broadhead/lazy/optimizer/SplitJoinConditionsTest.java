package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.lazy.plan.JoinSpec;
import org.junit.jupiter.api.Test;

class SplitJoinConditionsTest {
    @Test
    void anEqualityAboveAProductBecomesItsKey() {
        assertThat(plan(join(SALES, ITEMS, JoinSpec.of(CROSS))
                        .filter(col("item_id").eq(col("item")))))
                .startsWith("inner join on [item = item_id]\n");
    }

    @Test
    void anEqualityOfFloatsStaysACondition() {
        assertThat(plan(join(
                        SALES,
                        ITEMS,
                        JoinSpec.of(INNER)
                                .withCondition(
                                        col("amount").sqrt().eq(col("price").sqrt())))))
                .startsWith("inner join where [(eq ");
    }

    @Test
    void aLeftJoinKeepsAConditionOnItsLeftAndSinksOneOnItsRight() {
        assertThat(plan(join(
                        SALES,
                        ITEMS,
                        on(LEFT, "item", "item_id")
                                .withCondition(
                                        col("amount").gt(1).and(col("price").gt(2))))))
                .isEqualTo("""
                left join on [item = item_id] where [(gt amount 1)] in order
                  scan sales [item, shop, amount]
                  filter [(gt price 2)]
                    scan items [item_id, price, label]
                """);
    }
}
