package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// A condition holds on the same rows wherever it stands: in a filter, in a join, or above one. These draw on every
/// function and type, and take the truth from the condition computed as a column of stored rows.
@StatisticsReport(StatisticsReportMode.OFF)
class ConditionsTest {
    private static final int MOST_ROWS = 24;

    @Property(tries = 600)
    void aFilterKeepsTheRowsWhereItHolds(@ForAll(supplier = Cases.Comparisons.class) Case query) {
        DataFrame rows = Frames.of(query).withRowIndex("l");
        agree(query, rows, rows.lazy().filter(condition(query)).select("l"));
    }

    @Property(tries = 300)
    void aJoinPairsTheRowsWhereItHolds(
            @ForAll(supplier = Cases.Comparisons.class) Case query, @ForAll boolean ordered) {
        DataFrame rows = Frames.of(query).head(MOST_ROWS);
        DataFrame left = side(rows, 0, "l");
        DataFrame right = side(rows, 1, "r");
        Join join = Join.inner().where(condition(query));
        LazyFrame pairs =
                left.lazy().join(right, ordered ? join.maintainOrder() : join).select("l", "r");
        agree(query, left.join(right, Join.cross().maintainOrder()), ordered ? pairs : pairs.sort("l", "r"));
    }

    /// The right key is the left one cast, so that many rows match.
    @Property(tries = 400)
    void aFilterAboveAJoinKeepsTheRowsWhereItHolds(
            @ForAll(supplier = Cases.Comparisons.class) Case query, @ForAll @IntRange(max = 3) int kind) {
        DataFrame rows = Frames.of(query).head(MOST_ROWS);
        List<String> names = rows.schema().names();
        Join join = List.of(Join.inner(), Join.left(), Join.right(), Join.full())
                .get(kind)
                .leftOn(names.get(0))
                .rightOn(names.get(1));
        LazyFrame joined;
        DataFrame stored;
        try {
            DataFrame matching = rows.withColumns(
                    col(names.get(0)).tryCast(rows.schema().dtype(names.get(1))).alias(names.get(1)));
            joined = side(rows.slice(2), 0, "l").lazy().join(side(matching.head(2 * rows.height() / 3), 1, "r"), join);
            stored = joined.sort("l", "r").collect(CPU.withOptimizer(false));
            var _ = joined.filter(condition(query)).schema();
        } catch (BroadheadException _) {
            Assume.that(false);
            return;
        }
        agree(query, stored, joined.filter(condition(query)).select("l", "r").sort("l", "r"));
    }

    private static Expr condition(Case query) {
        Assume.that(query.plan() instanceof Plan.Filter);
        return ((Plan.Filter) query.plan()).predicate();
    }

    /// Every other column, and the rows' numbers.
    private static DataFrame side(DataFrame rows, int first, String numbers) {
        List<String> names = rows.schema().names();
        return rows.select(IntStream.iterate(first, i -> i < names.size(), i -> i + 2)
                        .mapToObj(i -> col(names.get(i)))
                        .toList())
                .withRowIndex(numbers);
    }

    /// `kept` must give its columns of just those candidates on which the condition is true.
    private static void agree(Case query, DataFrame candidates, LazyFrame kept) {
        Outcome holds = Broadhead.run(
                query.conditions(),
                () -> candidates.withColumns(condition(query).alias("holds")).select("holds"));
        Assume.that(holds instanceof Outcome.Done);
        List<?> mask = ((Outcome.Done) holds).column("holds");
        int[] rows = IntStream.range(0, mask.size())
                .filter(row -> Objects.equals(mask.get(row), true))
                .toArray();
        List<?> expected =
                Outcome.Done.of(candidates.select(
                                kept.schema().names().stream().map(Exprs::col).toList()))
                        .columns()
                        .stream()
                        .map(column -> IntStream.of(rows).mapToObj(column::get).toList())
                        .toList();
        assertThat(Broadhead.run(query.conditions(), () -> kept.collect(CPU)))
                .isInstanceOfSatisfying(
                        Outcome.Done.class, done -> assertThat(done.columns()).isEqualTo(expected));
        Coverage.atLeast(25, "keeps some rows and drops others", rows.length > 0 && rows.length < mask.size());
    }
}
