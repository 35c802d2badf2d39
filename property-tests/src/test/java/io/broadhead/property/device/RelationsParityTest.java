package io.broadhead.property.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.LazyFrame;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.relational.Cells;
import io.broadhead.property.relational.Scenario;
import io.broadhead.property.relational.Scenarios;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// Random plans of joins, groups, windows and sorts over several tables.
@StatisticsReport(StatisticsReportMode.OFF)
class RelationsParityTest {
    @Property(tries = 30)
    void wholePlansAgree(@ForAll(supplier = Scenarios.Mixed.class) Scenario scenario) {
        check(scenario);
    }

    @Property(tries = 5)
    void chainsOfJoinsAgree(@ForAll(supplier = Scenarios.Chains.class) Scenario scenario) {
        check(scenario);
    }

    private static void check(Scenario scenario) {
        Parity.assumeADevice();
        Conditions conditions = scenario.conditions();
        LazyFrame query = scenario.frame(rows -> Frames.of(rows, conditions).lazy());
        Outcome expected = Broadhead.run(conditions, () -> query.collect(Broadhead.CPU));
        // A device also computes rows that the CPU skips, and leaves the plan to it if one of them fails.
        boolean mayFail = scenario.mayFail();
        Outcome actual = Broadhead.run(conditions, () -> mayFail ? query.collect(Parity.GPU) : Parity.asPlaced(query));

        if (actual instanceof Outcome.Done ours && expected instanceof Outcome.Done theirs) {
            assertThat(ours.schema()).isEqualTo(theirs.schema());
            assertThat(rows(ours, scenario)).isEqualTo(rows(theirs, scenario));
        } else {
            assertThat(mayFail)
                    .as("the CPU gave %s, and the GPU %s", expected, actual)
                    .isTrue();
        }
        Coverage.atLeast(
                40,
                "runs wholly on the device",
                !mayFail && Parity.refusals(query).isEmpty());
    }

    private static List<String> rows(Outcome.Done done, Scenario scenario) {
        return scenario.isOrdered()
                ? Cells.of(done)
                : Cells.of(done).stream().sorted().toList();
    }
}
