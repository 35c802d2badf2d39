package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.lazy.optimizer.Tables.*;
import static io.broadhead.lazy.plan.JoinSpec.How.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.lazy.Draft;
import io.broadhead.lazy.plan.JoinSpec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReorderJoinsTest {
    private static Draft star(JoinSpec first) {
        return join(join(ITEMS, SALES, first), SHOPS.filter(col("size").eq(3)), on(INNER, "shop", "shop_id"))
                .select(len());
    }

    private static List<String> joinsAndScans(Draft draft) {
        return plan(draft)
                .lines()
                .map(String::strip)
                .filter(line -> line.contains("join") || line.startsWith("scan"))
                .map(line -> line.replaceAll("^(scan \\w+).*", "$1"))
                .toList();
    }

    @Test
    void theSelectiveJoinComesFirstAndTheLargeTableStreams() {
        assertThat(joinsAndScans(star(on(INNER, "item_id", "item"))))
                .containsExactly(
                        "inner join on [item = item_id]",
                        "inner join on [shop = shop_id]",
                        "scan sales",
                        "scan shops",
                        "scan items");
    }

    @Test
    void aJoinWhoseKeyCanFailStaysWhereItIs() {
        JoinSpec failing = JoinSpec.of(INNER).withKeys(List.of(col("item_id").add(1)), List.of(col("item")));
        assertThat(joinsAndScans(star(failing))).endsWith("scan items", "scan sales", "scan shops");
    }

    @Test
    void aProductThatLaterKeysMakeNeedlessIsNeverMade() {
        Draft written = join(
                join(ITEMS, SHOPS, JoinSpec.of(CROSS)),
                SALES,
                JoinSpec.of(INNER)
                        .withKeys(List.of(col("item_id"), col("shop_id")), List.of(col("item"), col("shop"))));
        assertThat(joinsAndScans(written))
                .filteredOn(line -> line.contains("join"))
                .hasSize(2)
                .allMatch(line -> line.contains(" on ["));
    }

    @Test
    void aChainTooLongToSearchInFullIsStillJoinedOnItsKeys() {
        Draft chain = table("t0", 1000, Map.of(), "a0", "b0");
        for (int i = 1; i < 70; i++) {
            chain = join(
                    chain, table("t" + i, 1000 + i % 7, Map.of(), "a" + i, "b" + i), on(INNER, "b" + (i - 1), "a" + i));
        }
        assertThat(joinsAndScans(chain))
                .filteredOn(line -> line.contains("join"))
                .hasSize(69)
                .allMatch(line -> line.contains(" on ["));
    }
}
