package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.lazy.Draft;
import org.junit.jupiter.api.Test;

class ChooseBuildSidesTest {
    @Test
    void theSmallerSideIsHeldUnlessThatBreaksAPromisedOrder() {
        assertThat(plan(join(ITEMS, SALES, on(INNER, "item_id", "item")))).contains("building the left");
        assertThat(plan(join(ITEMS, SALES, on(SEMI, "item_id", "item")))).contains("in order, building the left");
        assertThat(plan(join(ITEMS, SALES, on(LEFT, "item_id", "item")))).doesNotContain("building the left");
        assertThat(plan(join(ITEMS, SALES, on(LEFT, "item_id", "item")).unordered()))
                .contains("building the left");
    }

    @Test
    void aFewKeysAreHeldSoThatTheyFilterAnAggregateOnTheOtherSide() {
        Draft few = ITEMS.filter(col("price").gt(1));
        Draft rare = SALES.groupBy(col("item"), len()).filter(col("len").eq(1));
        assertThat(plan(join(few, rare, on(SEMI, "item_id", "item")))).contains("building the left");
    }

    @Test
    void workThatAJoinsOwnFilterSparesIsNoReasonToFilterItAgain() {
        Draft few = ITEMS.filter(col("price").eq(1));
        Draft once =
                join(few, SALES.groupBy(col("item"), len()).filter(col("len").gt(1)), on(SEMI, "item_id", "item"));
        Draft rare = SALES.filter(col("amount").gt(0))
                .groupBy(col("item"), len())
                .filter(col("len").eq(1));
        assertThat(plan(join(once, rare, on(SEMI, "item_id", "item")))
                        .lines()
                        .filter(line -> line.contains("semi join")))
                .hasSize(2)
                .allMatch(line -> line.contains("building the left"));
    }
}
