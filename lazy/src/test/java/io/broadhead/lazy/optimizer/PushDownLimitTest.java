package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PushDownLimitTest {
    @Test
    void aSortUnderALimitKeepsOnlyItsTop() {
        assertThat(TABLE.sort(desc("x").nullsFirst()).slice(0, 3).optimized()).isEqualTo("""
                top 3 by [x descending nulls first]
                  scan table [k, x, f, s, p]
                """);
    }

    @Test
    void anOffsetIsPartOfTheTop() {
        assertThat(TABLE.sort(asc("x")).slice(2, 3).optimized()).isEqualTo("""
                limit 3 from row 2
                  top 5 by [x]
                    scan table [k, x, f, s, p]
                """);
    }

    @Test
    void anEndlessCountDoesNotOverflow() {
        assertThat(TABLE.sort(asc("x")).slice(2, Long.MAX_VALUE).optimized()).isEqualTo("""
                limit 9223372036854775807 from row 2
                  sort by [x]
                    scan table [k, x, f, s, p]
                """);
    }

    @Test
    void aLargerLimitLeavesASmallerTop() {
        assertThat(TABLE.sort(asc("x")).slice(0, 2).slice(0, 9).optimized()).isEqualTo("""
                limit 9
                  top 2 by [x]
                    scan table [k, x, f, s, p]
                """);
    }

    @Test
    void aProjectionRunsOnlyOnTheRowsKept() {
        assertThat(TABLE.select(col("x").neg()).slice(0, 3).optimized()).isEqualTo("""
                project [x = (negate_checked (col "x"))]
                  limit 3
                    scan table [x]
                """);
    }
}
