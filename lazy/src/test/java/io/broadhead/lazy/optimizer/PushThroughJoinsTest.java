package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PushThroughJoinsTest {
    @Test
    void eachSideOfAnInnerJoinGetsItsOwnConditions() {
        assertThat(plan(withItems(INNER)
                        .filter(col("amount")
                                .gt(1)
                                .and(col("price").lt(9))
                                .and(col("amount").ne(col("price"))))))
                .isEqualTo("""
                inner join on [item = item_id] where [(ne amount price)]
                  filter [(gt amount 1)]
                    scan sales [item, shop, amount]
                  filter [(lt price 9)]
                    scan items [item_id, price, label]
                """);
    }

    @Test
    void aConditionThatCanFailStaysAboveAJoinThatDropsRows() {
        assertThat(plan(withItems(INNER).filter(col("amount").add(1).gt(5))))
                .startsWith("filter [(gt (add_checked amount 1) 5)]\n  inner join");
    }

    @Test
    void aConditionThatNullsPassStaysAboveALeftJoin() {
        assertThat(plan(withItems(LEFT)
                        .filter(col("price").fillNull(9).gt(0).and(col("shop").eq(2)))))
                .isEqualTo("""
                filter [(gt (fill_null price 9) 0)]
                  left join on [item = item_id] in order
                    filter [(eq shop 2)]
                      scan sales [item, shop, amount]
                    scan items [item_id, price, label]
                """);
    }

    @Test
    void aLimitIsCopiedBelowALeftJoinAndAConcatButNotAnInnerJoin() {
        assertThat(plan(withItems(LEFT).slice(2, 3))).isEqualTo("""
                limit 3 from row 2
                  left join on [item = item_id] in order
                    limit 5
                      scan sales [item, shop, amount]
                    scan items [item_id, price, label]
                """);
        assertThat(plan(concat(SHOPS, SHOPS.sort(asc("size"))).slice(0, 3))).isEqualTo("""
                limit 3
                  concat
                    limit 3
                      scan shops [shop_id, size]
                    top 3 by [size]
                      scan shops [shop_id, size]
                """);
        assertThat(plan(withItems(INNER).slice(0, 3))).containsOnlyOnce("limit");
    }

    @Test
    void onlyKeysAndWhatIsAskedForAreRead() {
        assertThat(plan(withItems(INNER).select(col("price"))))
                .contains("scan sales [item]\n", "scan items [item_id, price]\n");
    }
}
