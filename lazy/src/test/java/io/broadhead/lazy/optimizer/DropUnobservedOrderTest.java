package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DropUnobservedOrderTest {
    @Test
    void aWaiverReachesThroughAFilter() {
        assertThat(TABLE.groupBy(col("k"), len())
                        .filter(col("len").gt(1))
                        .unordered()
                        .optimized())
                .isEqualTo("""
                filter [(gt (col "len") (i64 1))]
                  aggregate [len = (len)] by [k] unordered
                    scan table [k]
                """);
    }

    @Test
    void aWholeAggregateSeesNoOrder() {
        assertThat(TABLE.groupBy(col("k"), len()).select(col("len").max()).optimized())
                .isEqualTo("""
                aggregate [len = (max (col "len"))]
                  aggregate [len = (len)] by [k] unordered
                    scan table [k]
                """);
    }

    @Test
    void aSortSeesOrderThroughItsTies() {
        assertThat(TABLE.groupBy(col("k"), len()).sort(asc("len")).optimized()).isEqualTo("""
                sort by [len]
                  aggregate [len = (len)] by [k]
                    scan table [k]
                """);
    }

    @Test
    void aLimitSeesOrderWhateverFollows() {
        assertThat(TABLE.groupBy(col("k"), len()).slice(0, 2).unordered().optimized())
                .isEqualTo("""
                limit 2
                  aggregate [len = (len)] by [k]
                    scan table [k]
                """);
    }
}
