package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.*;
import static io.broadhead.lazy.Draft.TABLE;
import static io.broadhead.lazy.optimizer.Tables.plan;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.RollingGroups;
import io.broadhead.expr.RowWindow;
import io.broadhead.expr.TimeGroups;
import io.broadhead.lazy.Draft;
import io.broadhead.lazy.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class PushThroughWindowsTest {
    private static final Expr X = col("x");

    private static Draft window(Expr expr) {
        return TABLE.select(col("k"), X, expr.alias("w"));
    }

    private static Draft byTime(String key, TimeGroups groups) {
        return new Draft(new Plan.GroupByTime(
                TABLE.plan(),
                List.of(Plan.Named.of(col(key))),
                Plan.Named.of(X),
                groups,
                List.of(Plan.Named.of(len()))));
    }

    /// The first word of each step, from the top.
    private static List<String> steps(Draft draft) {
        return draft.optimized()
                .lines()
                .map(line -> line.strip().split(" ", 2)[0])
                .filter(step -> !step.equals("project"))
                .toList();
    }

    @Test
    void onlyAConditionOnThePartitionKeysSinks() {
        assertThat(plan(window(X.sum().over("k")).filter(col("k").gt(1).and(X.gt(2)))))
                .isEqualTo("""
                project [k, x, w = sum]
                  filter [(gt x 2)]
                    window "sum" = (sum x) over "k"
                      filter [(gt k (i32 1))]
                        scan table [k, x]
                """);
    }

    @Test
    void aConditionStaysAboveAWindowOverOtherKeys() {
        Expr onKey = col("k").gt(1);
        assertThat(steps(window(X.shift()).filter(onKey))).containsExactly("filter", "window", "scan");
        assertThat(steps(TABLE.withColumns(X.cumSum().over("s"))
                        .withColumns(X.max().over("k"))
                        .filter(onKey)))
                .containsExactly("window", "filter", "window", "scan");
    }

    @Test
    void aConditionThatTellsTheZerosApartStaysAbove() {
        Expr positive = lit(1.0).div(col("f")).gt(0);
        assertThat(steps(TABLE.withColumns(X.sum().over("f")).filter(positive)))
                .containsExactly("filter", "window", "scan");
    }

    @Test
    void aConditionOnTheKeysOfAGroupByOverTimeSinks() {
        Draft overlapping = byTime("k", DynamicGroups.every("2i").withPeriod("5i"));
        assertThat(steps(overlapping.filter(col("k").gt(1)))).containsExactly("rows", "filter", "scan");
        assertThat(steps(overlapping.filter(X.gt(1)))).containsExactly("filter", "rows", "scan");
        assertThat(steps(byTime("k", RollingGroups.period("5i")).filter(col("k").gt(1))))
                .containsExactly("window", "filter", "scan");
    }

    @Test
    void functionsOfOnePartitionShareAStepAndUnusedOnesGo() {
        Draft three = TABLE.withColumns(
                X.sum().over("k").alias("a"),
                X.max().over("k").alias("b"),
                col("f").shift().over("s").alias("c"));
        assertThat(plan(three.select(col("a"), col("b")))).isEqualTo("""
                project [a = sum, b = max]
                  window "sum" = (sum x), "max" = (max x) over "k"
                    scan table [k, x]
                """);
        assertThat(steps(three.select(X))).containsExactly("scan");
    }

    @Test
    void aLimitIsCopiedBelowFunctionsThatLookOnlyBack() {
        assertThat(plan(window(X.shift().over("k")).slice(2, 3))).isEqualTo("""
                project [k, x, w = window]
                  limit 3 from row 2
                    window "window" = (shift x (n 1)) over "k"
                      limit 5
                        scan table [k, x]
                """);
        for (Expr back :
                List.of(X.cumSum(), X.rollingMean(9), X.forwardFill().over("k"), rowNumber(), X.isFirstDistinct())) {
            assertThat(window(back).slice(0, 3).optimized()).as(back.toSExpr()).containsPattern("limit 3\\s+scan");
        }
    }

    @Test
    void theCopyCoversWhatAFunctionReadsAhead() {
        assertThat(window(X.shift(-4)).slice(0, 3).optimized()).containsPattern("limit 7\\s+scan");
        assertThat(window(X.shift(-4).rollingSum(RowWindow.of(5).centered()))
                        .slice(0, 3)
                        .optimized())
                .containsPattern("limit 9\\s+scan");
    }

    @Test
    void aLimitStaysAboveFunctionsThatMayReadAnyRow() {
        for (Expr whole : List.of(
                X.sum().over("k"),
                X.rank(),
                X.cumSum(true),
                X.shift(-1).over("k"),
                X.cumSum().over(asc("f")),
                X.rollingSumBy("k", "2i"),
                X.backwardFill())) {
            assertThat(steps(window(whole).slice(0, 3))).as(whole.toSExpr()).containsExactly("limit", "window", "scan");
        }
    }
}
