package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import org.junit.jupiter.api.Test;

class FuseFiltersTest {
    @Test
    void filtersAndConjunctionsBecomeOneListInTheirOrder() {
        assertThat(TABLE.filter(col("s").ne("n/a"))
                        .filter(col("s").cast(DataType.INT64).gt(20).and(col("p")))
                        .optimized())
                .isEqualTo("""
                filter [(ne (col "s") (str "n/a")), (gt (cast (col "s") i64) (i64 20)), (col "p")]
                  scan table [k, x, f, s, p]
                """);
    }

    @Test
    void aRepeatedConditionIsDropped() {
        assertThat(TABLE.filter(col("p")).filter(col("p")).optimized()).isEqualTo("""
                filter [(col "p")]
                  scan table [k, x, f, s, p]
                """);
    }

    @Test
    void conditionsThatDifferOnlyInALiteralsTypeBothStay() {
        assertThat(TABLE.filter(col("k").gt(0.1f)).filter(col("k").gt(0.1)).optimized())
                .isEqualTo("""
                filter [(gt (promote (col "k") f32) (f32 0.1)), (gt (promote (col "k") f64) (f64 0.1))]
                  scan table [k, x, f, s, p]
                """);
    }

    @Test
    void aFilterThatIsAlwaysTrueGoes() {
        assertThat(TABLE.filter(lit(1).lt(2)).optimized()).isEqualTo("""
                scan table [k, x, f, s, p]
                """);
    }

    @Test
    void aDisjunctionStaysWhole() {
        assertThat(TABLE.filter(col("p").or(col("k").isNull())).optimized()).isEqualTo("""
                filter [(or_kleene (col "p") (is_null (col "k")))]
                  scan table [k, x, f, s, p]
                """);
    }
}
