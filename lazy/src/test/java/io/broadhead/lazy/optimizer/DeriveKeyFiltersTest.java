package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.lazy.Draft;
import org.junit.jupiter.api.Test;

class DeriveKeyFiltersTest {
    @Test
    void aFilterOnOneKeyReachesTheOther() {
        assertThat(plan(withItems(INNER).filter(col("item_id").lt(7)))).isEqualTo("""
                inner join on [item = item_id]
                  filter [(lt item 7)]
                    scan sales [item, shop, amount]
                  filter [(lt item_id 7)]
                    scan items [item_id, price, label]
                """);
    }

    @Test
    void itNeverReachesASideWhoseUnmatchedRowsAreKept() {
        Draft few = ITEMS.filter(col("item_id").lt(7));
        assertThat(plan(join(SALES, few, on(ANTI, "item", "item_id")))).containsOnlyOnce("filter");
        assertThat(plan(join(few, SALES, on(LEFT, "item_id", "item")))).contains("filter [(lt item 7)]");
    }
}
