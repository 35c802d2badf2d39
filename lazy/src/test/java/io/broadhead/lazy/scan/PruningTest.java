package io.broadhead.lazy.scan;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.Draft.FILE;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.lazy.optimizer.Optimizer;
import io.broadhead.lazy.step.Step;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruningTest {
    private static final Map<String, ColumnStatistics> BLOCK = Map.of(
            "k", between(DataType.INT32, 10, 20),
            "x", between(DataType.INT64, 4, 4),
            "f", between(DataType.FLOAT64, 4, 4),
            "s", between(DataType.STRING, "warehous", "warehout"),
            "p", new ColumnStatistics(null, null, true, false));

    private static ColumnStatistics between(DataType type, Object min, Object max) {
        return new ColumnStatistics(Scalar.of(type, min), Scalar.of(type, max), false, true);
    }

    private static boolean mayPass(Expr condition, Map<String, ColumnStatistics> block) {
        Step.Scan scan = (Step.Scan)
                Optimizer.optimize(FILE.filter(condition).checked()).inputs().getFirst();
        return Pruning.mayPass(scan.hints(), field -> block.getOrDefault(field.column(), ColumnStatistics.UNKNOWN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (lt (col "k") (int 10))                          | false
            (le (col "k") (int 10))                          | true
            (lt (int 20) (col "k"))                          | false
            (ge (col "k") (int 20))                          | true
            (eq (col "k") (int 21))                          | false
            (gt (col "k") (float 19.5))                      | true
            (gt (col "k") (float 20.5))                      | false
            (lt (col "k") (int 9999999999))                  | true
            (ne (col "k") (int 10))                          | true
            (ne (col "x") (int 4))                           | false
            (ne (col "f") (int 4))                           | true
            (is_in (col "f") (float nan))                    | true
            (is_in (col "k") (int 1) (int 30) (null))        | false
            (is_in (col "k") (int 1) (int 15))               | true
            (str_eq (col "s") "warehouse-north-2")           | true
            (str_eq (col "s") "yard")                        | false
            (is_null (col "k"))                              | false
            (is_valid (col "p"))                             | false
            (eq (col "p") (bool true))                       | false
            (or (lt (col "k") (int 0)) (eq (col "x") (int 4))) | true
            (or (lt (col "k") (int 0)) (eq (col "x") (int 5))) | false
            (and (gt (col "k") (int 0)) (eq (col "x") (int 5))) | false
            (not (lt (col "f") (int 5)))                     | true
            (lt (negate (col "k")) (int 0))                  | true
            (bool false)                                     | false
            """)
    void aBlockIsSkippedOnlyIfNoRowCouldPass(String condition, boolean mayPass) {
        assertThat(mayPass(Expr.parse(condition), BLOCK)).isEqualTo(mayPass);
    }

    @Test
    void theFluentIsInPrunesToo() {
        assertThat(mayPass(col("k").isIn(1, 2), BLOCK)).isFalse();
    }

    @Test
    void missingBoundsAndNanBoundsProveNothing() {
        assertThat(mayPass(col("f").eq(1), Map.of())).isTrue();
        assertThat(mayPass(col("f").eq(1), Map.of("f", between(DataType.FLOAT64, Double.NaN, Double.NaN))))
                .isTrue();
    }
}
