package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.lazy.Draft;
import io.broadhead.lazy.step.StepPrinter;
import org.junit.jupiter.api.Test;

class TrackSourceRowsTest {
    @Test
    void aPositionIsCarriedThroughASortToATermThatCanFail() {
        assertThat(tracked(TABLE.sort(asc("x")).select(col("x").neg()))).isEqualTo("""
                project [x = (negate_checked (col "x"))]
                  sort by [x]
                    scan table [x, ROW]
                """);
    }

    @Test
    void theResultNeverHoldsThePosition() {
        assertThat(tracked(TABLE.select(col("s")).slice(0, 2).filter(col("s").cast(DataType.BOOLEAN))))
                .isEqualTo("""
                project [s]
                  filter [(cast (col "s") bool)]
                    limit 2
                      scan table [s, ROW]
                """);
    }

    @Test
    void nothingIsCarriedWhereNothingCanFail() {
        assertThat(tracked(TABLE.sort(asc("x")).select(col("x").negWrapping()))).isEqualTo("""
                project [x = (negate (col "x"))]
                  sort by [x]
                    scan table [x]
                """);
    }

    private static String tracked(Draft draft) {
        return StepPrinter.tree(TrackSourceRows.apply(Optimizer.optimize(draft.checked())))
                .replace("\\u0000source row", "ROW");
    }
}
