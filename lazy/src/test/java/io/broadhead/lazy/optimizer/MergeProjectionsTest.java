package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.lazy.Draft;
import org.junit.jupiter.api.Test;

class MergeProjectionsTest {
    @Test
    void consecutiveProjectionsBecomeOne() {
        assertThat(TABLE.withColumns(col("x").neg().alias("a"))
                        .select(col("a").abs(), col("k"))
                        .optimized())
                .isEqualTo("""
                project [a = (abs_checked (negate_checked (col "x"))), k]
                  scan table [k, x]
                """);
    }

    @Test
    void aProjectionJoinsTheAggregateAboveIt() {
        assertThat(TABLE.withColumns(col("x").neg(), col("k").gt(0))
                        .groupBy(col("k"), col("x").sum())
                        .optimized())
                .isEqualTo("""
                aggregate [x = (sum (negate_checked (col "x")))] by [k = (gt (col "k") (i32 0))]
                  scan table [k, x]
                """);
    }

    @Test
    void renamesThatCancelLeaveNothing() {
        assertThat(TABLE.withColumns(col("k").alias("x"), col("x").alias("k"))
                        .withColumns(col("k").alias("x"), col("x").alias("k"))
                        .optimized())
                .isEqualTo("""
                scan table [k, x, f, s, p]
                """);
    }

    @Test
    void repeatedSquaringDoesNotGrowExponentially() {
        Draft draft = TABLE;
        for (int i = 0; i < 100; i++) {
            draft = draft.select(col("f").mul(col("f")));
        }
        assertThat(draft.filter(col("f").gt(0)).optimized()).hasSizeLessThan(100_000);
    }
}
