package io.broadhead.property;

import static io.broadhead.property.run.Agreement.assertSame;
import static io.broadhead.property.run.Agreement.assertSameUnlessSkipped;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// Broadhead gives what pyarrow gives.
@StatisticsReport(StatisticsReportMode.OFF)
class OracleTest {
    private final Coverage coverage = new Coverage();

    @Property(tries = 3000)
    void aCallHasTheSameTypeOrBothRefuseIt(@ForAll(supplier = Cases.Signatures.class) Case query) {
        Outcome expected = Pyarrow.run(query);
        if (expected instanceof Outcome.Done done) {
            assertThat(query.schema().dtypes())
                    .map(DataType::decoded)
                    .isEqualTo(done.schema().dtypes());
        } else {
            assertThatThrownBy(query::schema, "pyarrow: %s", expected).isInstanceOf(InvalidQueryException.class);
        }
        Coverage.atLeast(20, "accepted", expected instanceof Outcome.Done);
        Coverage.atLeast(20, "refused", expected instanceof Outcome.Refused);
    }

    @Property
    void everyFunctionAgrees(@ForAll(supplier = Cases.Calls.class) Case query) {
        assertSameUnlessSkipped(query, Broadhead.run(query, CPU), Broadhead.run(query, CPU.withOptimizer(false)));
        coverage.note(query, agreeOnEachRow(query), Coverage.FUNCTIONS);
    }

    @Property(tries = 200)
    void everyCastAgrees(@ForAll(supplier = Cases.Casts.class) Case query) {
        coverage.note(query, agreeOnEachRow(query), List.of("try_cast"));
    }

    @Property(tries = 400)
    void temporalArithmeticAndCastsAgree(@ForAll(supplier = Cases.Times.class) Case query) {
        coverage.note(query, agreeOnEachRow(query), Cases.Times.FUNCTIONS);
    }

    @Property(tries = 800)
    void expressionTreesAgree(@ForAll(supplier = Cases.Trees.class) Case query) {
        coverage.note(query, agreeOnEachRow(query), List.of("cast", "case_when", "and_kleene"));
    }

    @Property(tries = 1200)
    void plansAgree(@ForAll(supplier = Cases.Plans.class) Case query) {
        Outcome expected = Pyarrow.run(query);
        assertSameUnlessSkipped(query, ours(query), expected);
        coverage.note(query, expected, Coverage.PLANS);
    }

    @Property(tries = 600)
    void unoptimizedStagesAgreeAndFailAlike(@ForAll(supplier = Cases.Stages.class) Case query) {
        Outcome expected = Pyarrow.run(query);
        assertSame(query, decoded(Broadhead.run(query, CPU.withOptimizer(false))), expected);
        coverage.note(query, expected, Coverage.AGGREGATES);
    }

    @Property(tries = 50)
    void largeGroupsAndSortsAgree(@ForAll(supplier = Cases.Large.class) Case query) {
        Outcome expected = Pyarrow.run(query);
        assertSame(query, ours(query), expected);
        coverage.note(query, expected, List.of("GroupBy", "Sort", "Limit"));
    }

    /// Where a projection fails, it must name the first failing row, fail on the last one too, and agree on the rest.
    private static Outcome agreeOnEachRow(Case query) {
        Outcome expected = Pyarrow.run(query);
        Outcome actual = ours(query);
        assertSame(query, actual, expected);
        if (!(expected instanceof Outcome.Failed(var _, List<Integer> rows))) {
            // A frame that is cut into morsels is swept however few its rows, so each case is run both ways.
            Conditions other =
                    query.conditions().withMorselRows(query.conditions().morselRows() == 0 ? Long.SIZE : 0);
            assertSame(query, ours(query.with(other)), expected);
            return expected;
        }
        assertThat(((Outcome.Failed) actual).message()).containsPattern("row " + rows.getFirst() + "\\b");
        assertThat(ours(query.with(query.rows().keeping(row -> row == rows.getLast()))))
                .isInstanceOf(Outcome.Failed.class);
        Set<Integer> failing = Set.copyOf(rows);
        return agreeOnEachRow(query.with(query.rows().keeping(row -> !failing.contains(row))));
    }

    private static Outcome ours(Case query) {
        return decoded(Broadhead.run(query, CPU));
    }

    private static Outcome decoded(Outcome outcome) {
        return outcome instanceof Outcome.Done done ? done.decoded() : outcome;
    }
}
