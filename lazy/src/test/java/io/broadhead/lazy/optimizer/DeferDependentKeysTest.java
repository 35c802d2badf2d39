package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.lazy.Draft;
import io.broadhead.lazy.plan.Plan;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class DeferDependentKeysTest {
    private static Draft grouped(Draft rows, String key) {
        return new Draft(new Plan.GroupBy(
                rows.plan(),
                Plan.Named.of(List.of(col("label"), col(key))),
                Plan.Named.of(List.of(len())),
                OptionalInt.empty()));
    }

    @Test
    void textThatAKeyDeterminesIsJoinedOnAfterGrouping() {
        assertThat(plan(grouped(withItems(INNER), "item_id"))).startsWith("""
                project [label, item_id, len]
                  inner join on [item_id = item_id#2] in order
                    aggregate [len = (len)] by [item_id]
                """);
    }

    @Test
    void aColumnThatMayRepeatOrBeNullDeterminesNothing() {
        assertThat(plan(grouped(withItems(INNER), "price"))).contains("by [label, price]");
        assertThat(plan(grouped(withItems(LEFT), "item_id"))).contains("by [label, item_id]");
    }

    @Test
    void aSortOnAllOfAGroupsKeysHasNoTiesToShowItsOrder() {
        assertThat(plan(grouped(ITEMS, "price").sort(asc("price"), asc("label"))))
                .contains("unordered");
        assertThat(plan(grouped(ITEMS, "price").sort(asc("price")))).doesNotContain("unordered");
    }
}
