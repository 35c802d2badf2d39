package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PruneColumnsTest {
    @Test
    void anUnusedAggregateIsNotComputed() {
        assertThat(TABLE.groupBy(col("k"), col("x").sum(), col("f").max())
                        .select(col("f"))
                        .optimized())
                .isEqualTo("""
                project [f]
                  aggregate [f = (max (col "f"))] by [k]
                    scan table [k, f]
                """);
    }

    @Test
    void aSortMovesOnlyTheColumnsThatAreNeeded() {
        assertThat(TABLE.filter(col("p")).sort(asc("k")).select(col("s")).optimized())
                .isEqualTo("""
                project [s]
                  sort by [k]
                    project [k, s]
                      filter [(col "p")]
                        scan table [k, s, p]
                """);
    }

    @Test
    void countingRowsReadsNoColumn() {
        assertThat(TABLE.withColumns(col("x").neg()).select(len()).optimized()).isEqualTo("""
                aggregate [len = (len)]
                  scan table []
                """);
    }
}
