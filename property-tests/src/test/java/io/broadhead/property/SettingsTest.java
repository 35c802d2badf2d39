package io.broadhead.property;

import static io.broadhead.property.run.Agreement.assertSame;
import static io.broadhead.property.run.Agreement.assertSameUnlessSkipped;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// No setting, and no layout of the same values, changes a result.
@StatisticsReport(StatisticsReportMode.OFF)
class SettingsTest {
    private final Coverage coverage = new Coverage();

    @Property(tries = 1200)
    void theOptimizerChangesNoRowAndAddsNoError(@ForAll(supplier = Cases.Plans.class) Case query) {
        Outcome written = Broadhead.run(query, CPU.withOptimizer(false));
        assertSameUnlessSkipped(query, Broadhead.run(query, CPU), written);
        coverage.note(query, written, Coverage.PLANS);
    }

    @Property(tries = 500)
    void manyThreadsGiveWhatOneGives(
            @ForAll(supplier = Cases.Plans.class) Case query, @ForAll @IntRange(min = 2, max = 8) int threads) {
        Conditions conditions = query.conditions();
        Outcome alone = Broadhead.run(query.with(conditions.withMorselRows(0)), CPU.withThreads(1));
        Case split = query.with(conditions.withMorselRows(1 + query.rows().count() / (3 * threads)));
        assertSame(query, Broadhead.run(split, CPU.withThreads(threads)), alone);
        coverage.note(query, alone, Coverage.AGGREGATES);
    }

    @Property(tries = 500)
    void vectorLoopsGiveWhatScalarLoopsGive(@ForAll(supplier = Cases.Stages.class) Case query) {
        assertThat(ModuleLayer.boot().findModule("jdk.incubator.vector")).isPresent();
        Outcome scalar = Broadhead.run(query.with(query.conditions().withVectors(false)), CPU);
        assertSame(query, Broadhead.run(query.with(query.conditions().withVectors(true)), CPU), scalar);
        coverage.note(query, scalar, Coverage.AGGREGATES);
    }

    @Property(tries = 500)
    void slicesAndChunksGiveWhatACopyGives(@ForAll(supplier = Cases.Plans.class) Case query) {
        Outcome copy = Broadhead.run(query.with(query.conditions().inOneChunk()), CPU);
        assertSame(query, Broadhead.run(query, CPU), copy);
        coverage.note(query, copy, Coverage.AGGREGATES);
        Coverage.atLeast(50, "is sliced", query.conditions().offset() > 0);
    }

    /// The first calls, on other rows, are what make the last one a repeated call.
    @Property(tries = 400)
    void aRepeatedCallOfASeriesGivesWhatAQueryGives(@ForAll(supplier = Cases.Trees.class) Case query) {
        Expr tree = query.expressions().findFirst().orElseThrow();
        DataFrame rows = Frames.of(query.with(query.conditions().inOneChunk()));
        Outcome actual = null;
        for (DataFrame part : List.of(rows.head(2), rows.tail(3), rows.slice(1, 70), rows)) {
            actual = Broadhead.run(
                    Conditions.PLAIN,
                    () -> part.columns()
                            .getFirst()
                            .pipe(_ -> overSeries(tree, part))
                            .alias(tree.outputName())
                            .toFrame());
        }
        Outcome expected = Broadhead.run(query.with(Conditions.PLAIN), CPU);
        assertSame(query, actual, expected);
        coverage.note(query, expected, List.of("cast", "case_when"));
    }

    private static Expr overSeries(Expr expr, DataFrame rows) {
        return switch (expr) {
            case Expr.Col(String name) -> Exprs.lit(rows.column(name));
            case Compound call ->
                new Compound(
                        call.head(),
                        call.arguments().stream()
                                .map(argument -> overSeries(argument, rows))
                                .toList());
            default -> expr;
        };
    }
}
