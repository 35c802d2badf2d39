package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.broadhead.LazyFrame;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.relational.Cells;
import io.broadhead.property.relational.Scenario;
import io.broadhead.property.relational.Scenarios;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// Plans over several tables give DuckDB's rows, in the order that is promised, however they are run.
@StatisticsReport(StatisticsReportMode.OFF)
class RelationsTest {
    private final Set<String> reached = new HashSet<>();

    @Property(tries = 200)
    void oneJoinAgrees(@ForAll(supplier = Scenarios.Pairs.class) Scenario scenario) {
        check(scenario, List.of("INNER", "FULL", "ANTI", "NEAREST"));
    }

    @Property(tries = 400)
    void joinsAmongOtherOperatorsAgree(@ForAll(supplier = Scenarios.Mixed.class) Scenario scenario) {
        check(scenario, Scenarios.EVERYTHING);
    }

    @Property(tries = 60)
    void chainsOfJoinsAgree(@ForAll(supplier = Scenarios.Chains.class) Scenario scenario) {
        check(scenario, List.of("INNER", "LEFT", "SEMI"));
    }

    @Property(tries = 10)
    void largeTablesAgree(@ForAll(supplier = Scenarios.Large.class) Scenario scenario) {
        check(scenario, List.of("INNER"));
    }

    /// The plan as written, on one thread and whole columns, may fail only where DuckDB finds a row to fail on.
    /// Nothing else may fail unless that does.
    private void check(Scenario scenario, List<String> wanted) {
        Conditions conditions = scenario.conditions();
        List<String> answer = scenario.answer();
        LazyFrame copies =
                scenario.frame(rows -> Frames.of(rows, Conditions.PLAIN).lazy());
        LazyFrame slices = scenario.frame(rows -> Frames.of(rows, conditions).lazy());
        LazyFrame parsed = LazyFrame.fromJson(slices.toJson(), slices.sources());
        assertThat(parsed).isEqualTo(slices);

        Outcome written = Broadhead.run(
                Conditions.PLAIN, () -> copies.collect(CPU.withOptimizer(false).withThreads(1)));
        boolean mayFail = written instanceof Outcome.Failed && scenario.mayFail();
        assertGives("as written", written, scenario, answer, mayFail);
        assertGives(
                "optimized",
                Broadhead.run(Conditions.PLAIN, () -> copies.collect(CPU.withThreads(1))),
                scenario,
                answer,
                mayFail);
        assertGives(
                "from slices, on threads",
                Broadhead.run(conditions, () -> parsed.collect(CPU.withThreads(4))),
                scenario,
                answer,
                mayFail);
        if (conditions.vectors()) {
            assertGives(
                    "as written, on threads",
                    Broadhead.run(conditions, () -> slices.collect(CPU.withOptimizer(false))),
                    scenario,
                    answer,
                    mayFail);
        } else {
            assertGives("from Parquet", fromParquet(scenario), scenario, answer, mayFail);
        }

        boolean hasRows = !mayFail && !answer.isEmpty();
        reached.addAll(hasRows ? scenario.labels() : List.of());
        Coverage.atLeast(50, "has rows", hasRows);
        Statistics.collect("cases");
        Statistics.coverage(
                _ -> assertThat(wanted).as("what the cases must reach").isSubsetOf(reached));
    }

    /// A file holds neither seconds nor a dictionary of numbers, so each column is cast back.
    private static Outcome fromParquet(Scenario scenario) {
        List<Path> files = new ArrayList<>();
        try {
            LazyFrame plan = scenario.frame(rows -> {
                files.add(Path.of(System.getProperty("java.io.tmpdir"), UUID.randomUUID() + ".parquet"));
                Frames.of(rows, Conditions.PLAIN).write(files.getLast());
                return LazyFrame.scan(files.getLast())
                        .select(rows.schema().names().stream()
                                .map(name -> col(name).cast(rows.schema().dtype(name)))
                                .toList());
            });
            return Broadhead.run(scenario.conditions(), () -> plan.collect(CPU));
        } finally {
            files.forEach(file -> assertThat(file.toFile().delete()).isTrue());
        }
    }

    private static void assertGives(
            String how, Outcome outcome, Scenario scenario, List<String> answer, boolean mayFail) {
        if (!(outcome instanceof Outcome.Done done)) {
            assertThat(mayFail)
                    .as("%s, it raises without cause: %s", how, outcome)
                    .isTrue();
            return;
        }
        assertThat(done.schema()).as(how).isEqualTo(scenario.schema());
        List<String> expected =
                scenario.isOrdered() ? answer : answer.stream().sorted().toList();
        List<String> actual = scenario.isOrdered()
                ? Cells.of(done)
                : Cells.of(done).stream().sorted().toList();
        int row = Arrays.mismatch(actual.toArray(), expected.toArray());
        if (row >= 0) {
            fail(
                    "%s, from row %d of %s: expected %s of %d, but got %s of %d",
                    how,
                    row,
                    scenario.schema().names(),
                    expected.stream().skip(row).limit(4).toList(),
                    expected.size(),
                    actual.stream().skip(row).limit(4).toList(),
                    actual.size());
        }
    }
}
