package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.lazy.Draft.TABLE;
import static io.broadhead.lazy.optimizer.Tables.plan;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.Keep;
import io.broadhead.lazy.Draft;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.Reshape;
import io.broadhead.lazy.step.Pick;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class PushThroughReshapesTest {
    private static final Reshape PIVOT =
            new Reshape.Pivot("s", List.of(lit("a"), lit("b")), List.of("k"), List.of(Plan.Named.of(col("x"))), false);

    private static Draft reshaped(Reshape how) {
        return new Draft(new Plan.Reshaped(TABLE.plan(), how));
    }

    @Test
    void onlyAFilterOnExactKeysPassesUnique() {
        Draft unique = reshaped(new Reshape.Unique(List.of("k", "f"), Keep.LAST));
        assertThat(plan(unique.filter(col("k").isNull())
                        .filter(col("f").isNull())
                        .filter(col("p"))
                        .select(col("k"))))
                .isEqualTo("""
                project [k]
                  filter [(is_null f), p]
                    unique [k, f] keeping last
                      filter [(is_null k)]
                        scan table [k, f, p]
                """);
    }

    @Test
    void aFilterOnTheIndexPassesAPivotAndUnreadCellsAreDropped() {
        assertThat(plan(reshaped(PIVOT)
                        .filter(col("k").isNull())
                        .filter(col("b").gt(1))
                        .select(col("k"))))
                .isEqualTo("""
                project [k]
                  filter [(gt b 1)]
                    pivot on s by [k] into [b]
                      project [k, s, x]
                        filter [(is_null k)]
                          scan table [k, x, s]
                """);
    }

    @Test
    void filtersAndLimitsReachEachColumnOfAnUnpivot() {
        Draft stacked = reshaped(new Reshape.Unpivot(List.of("k", "x"), List.of("p"), "variable", "value"));
        assertThat(plan(stacked.filter(col("p")).slice(0, 2).select(col("p")))).isEqualTo("""
                limit 2
                  concat
                    limit 2
                      filter [p]
                        scan table [p]
                    limit 2
                      filter [p]
                        scan table [p]
                """);
    }

    @Test
    void aLimitPassesARowIndexAndAFilterDoesNot() {
        Draft numbered = reshaped(new Reshape.WithRowIndex("n", 0));
        assertThat(plan(numbered.slice(2, 3).select(col("n"), col("p")))).isEqualTo("""
                project [n, p]
                  limit 3 from row 2
                    row index n
                      limit 5
                        scan table [p]
                """);
        assertThat(plan(numbered.filter(col("p")).select(col("n")))).isEqualTo("""
                project [n]
                  filter [p]
                    row index n
                      scan table [p]
                """);
    }

    @Test
    void aFilterPassesReverseButNotASampleOrATail() {
        assertThat(plan(reshaped(new Reshape.Reverse()).filter(col("p")).select(col("p"))))
                .isEqualTo("""
                project [p]
                  reverse
                    filter [p]
                      scan table [p]
                """);
        Reshape sample = new Reshape.Sample(new Pick.Drawn(2, OptionalDouble.empty(), false, false, 7));
        assertThat(plan(reshaped(sample).slice(-1, 1).filter(col("p")).select(col("p"))))
                .isEqualTo("""
                project [p]
                  filter [p]
                    limit 1 from row -1
                      sample 2 rows by seed 7
                        scan table [p]
                """);
    }

    @Test
    void aProjectionRunsOnlyOnTheRowsOfATail() {
        assertThat(plan(TABLE.select(col("x").neg()).slice(-3, 3))).isEqualTo("""
                project [x = (negate_checked x)]
                  limit 3 from row -3
                    scan table [x]
                """);
    }
}
