package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.lazy.Draft.FILE;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class PushDownFilterTest {
    @Test
    void aRedefinedColumnIsReadByItsDefinition() {
        assertThat(TABLE.select(col("x").fillNull(9)).filter(col("x").gt(0)).optimized())
                .isEqualTo("""
                project [x = (fill_null (col "x") (i64 9))]
                  filter [(gt (fill_null (col "x") (i64 9)) (i64 0))]
                    scan table [x]
                """);
    }

    @Test
    void swappedNamesAreSubstitutedAtOnce() {
        assertThat(TABLE.select(col("k").alias("x"), col("x").alias("k"))
                        .filter(col("k").lt(col("x")))
                        .optimized())
                .isEqualTo("""
                project [x = (col "k"), k = (col "x")]
                  filter [(lt (col "x") (col "k"))]
                    scan table [k, x]
                """);
    }

    @Test
    void aFilterPassesASortAndReachesTheFile() {
        assertThat(FILE.sort(asc("x")).filter(col("x").gt(1)).optimized()).isEqualTo("""
                sort by [x]
                  filter [(gt (col "x") (i64 1))]
                    scan file [k, x, f, s, p] skipping by [(gt (col "x") (i64 1))]
                """);
    }

    @Test
    void aFilterNeverPassesATopK() {
        assertThat(FILE.sort(asc("x")).slice(0, 2).filter(col("x").gt(1)).optimized())
                .isEqualTo("""
                filter [(gt (col "x") (i64 1))]
                  top 2 by [x]
                    scan file [k, x, f, s, p]
                """);
    }

    @Test
    void aFilterNeverPassesALimit() {
        assertThat(TABLE.slice(0, 2).filter(col("p")).optimized()).isEqualTo("""
                filter [(col "p")]
                  limit 2
                    scan table [k, x, f, s, p]
                """);
    }

    @Test
    void onlyConditionsOnKeysPassAGroupBy() {
        assertThat(TABLE.groupBy(col("k"), len())
                        .filter(col("len").gt(1).and(col("k").gt(0)))
                        .optimized())
                .isEqualTo("""
                filter [(gt (col "len") (i64 1))]
                  aggregate [len = (len)] by [k]
                    filter [(gt (col "k") (i32 0))]
                      scan table [k]
                """);
    }

    @Test
    void aConditionThatCanFailStaysBehindItsShield() {
        assertThat(TABLE.groupBy(col("s"), len())
                        .filter(col("len").gt(1))
                        .filter(col("s").cast(DataType.BOOLEAN))
                        .optimized())
                .isEqualTo("""
                filter [(gt (col "len") (i64 1)), (cast (col "s") bool)]
                  aggregate [len = (len)] by [s]
                    scan table [s]
                """);
    }

    @Test
    void aConditionOnAFloatKeyStaysAbove() {
        assertThat(TABLE.groupBy(col("f"), len()).filter(col("f").signbit()).optimized())
                .isEqualTo("""
                filter [(signbit (col "f"))]
                  aggregate [len = (len)] by [f]
                    scan table [f]
                """);
    }

    @Test
    void aFalseConditionStaysAboveAWholeAggregate() {
        assertThat(TABLE.select(len()).filter(lit(false)).optimized()).isEqualTo("""
                filter [(bool false)]
                  aggregate [len = (len)]
                    scan table []
                """);
    }

    @Test
    void aFilterNeverPassesASeries() {
        assertThat(TABLE.select(Expr.parse("(series \"v\" i8 1 2)"), col("p"))
                        .filter(col("p"))
                        .optimized())
                .isEqualTo("""
                project [v = (col "series"), p]
                  filter [(col "p")]
                    attach series
                      scan table [p]
                """);
    }

    @Test
    void aDenseGroupByKeepsAConditionOnItsKeyAbove() {
        assertThat(TABLE.groupBy(col("k"), OptionalInt.of(3), len())
                        .filter(col("k").eq(1))
                        .optimized())
                .startsWith("filter [(eq (col \"k\") (i32 1))]\n  aggregate");
    }
}
