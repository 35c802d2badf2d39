package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import org.junit.jupiter.api.Test;

class FoldConstantsTest {
    @Test
    void foldsArithmeticAndThePromotionOfLiterals() {
        assertThat(TABLE.select(col("f").mul(lit(2).add(3))).optimized()).isEqualTo("""
                project [f = (multiply_checked (col "f") (f64 5.0))]
                  scan table [f]
                """);
    }

    @Test
    void falseSettlesOnlyKleenesAnd() {
        assertThat(TABLE.select(
                                lit(false).and(col("p")).alias("a"),
                                lit(false).call("and", col("p")).alias("b"))
                        .optimized())
                .isEqualTo("""
                project [a = (bool false), b = (and (bool false) (col "p"))]
                  scan table [p]
                """);
    }

    @Test
    void aNullOperandMakesATypedNull() {
        assertThat(TABLE.select(col("k").add(null)).optimized()).isEqualTo("""
                project [k = (null i32)]
                  scan table []
                """);
    }

    @Test
    void aConstantThatWouldRaiseWaitsForARow() {
        assertThat(TABLE.select(when(col("p"))
                                .then(lit(300).cast(DataType.INT8))
                                .otherwise(0)
                                .alias("a"))
                        .optimized())
                .isEqualTo("""
                project [a = (case_when (col "p") (cast (i64 300) i8) (i8 0))]
                  scan table [p]
                """);
    }
}
