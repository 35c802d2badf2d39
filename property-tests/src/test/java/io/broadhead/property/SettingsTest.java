package io.broadhead.property;

import static io.broadhead.property.run.Agreement.assertSame;
import static io.broadhead.property.run.Agreement.assertSameUnlessSkipped;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Outcome;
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
}
