package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.Expr;
import io.broadhead.lazy.plan.JoinSpec;
import org.junit.jupiter.api.Test;

class DeriveFromDisjunctionsTest {
    @Test
    void eachSideGetsWhatEveryBranchSaysOfIt() {
        Expr either = col("shop")
                .eq(1)
                .and(col("price").lt(5))
                .or(col("shop").eq(2).and(col("price").gt(9)));
        assertThat(plan(withItems(INNER).filter(either)))
                .contains("where [(or_kleene (and_kleene")
                .endsWith("""
                  filter [(or_kleene (eq shop 1) (eq shop 2))]
                    scan sales [item, shop, amount]
                  filter [(or_kleene (lt price 5) (gt price 9))]
                    scan items [item_id, price, label]
                """);
    }

    @Test
    void anEqualityInEveryBranchBecomesAKey() {
        Expr same = col("item").eq(col("item_id"));
        assertThat(plan(join(SALES, ITEMS, JoinSpec.of(CROSS))
                        .filter(same.and(col("shop").eq(1))
                                .or(col("price").lt(5).and(same)))))
                .startsWith("inner join on [item = item_id] where")
                .doesNotContain("filter");
    }
}
