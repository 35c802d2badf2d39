package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.property.run.Agreement.assertSame;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.property.generate.Aggregations;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Functions;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Probes;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.Devices;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// The catalog and random plans over one table.
@StatisticsReport(StatisticsReportMode.OFF)
class DeviceParityTest {

    private static final List<String> ON_DEVICE = Functions.CHOSEN.stream()
            .filter(function -> Probes.of(function).stream().anyMatch(probe -> Devices.runOnGpus(probe.call())))
            .map(ScalarFunction::name)
            .toList();

    private final Coverage coverage = new Coverage();

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    @Property
    void everyFunctionAgrees(@ForAll(supplier = Cases.Catalogs.class) Case all) {
        Case query = all.keepingOutputs(
                one -> compiles(one) && Broadhead.run(one.with(Conditions.PLAIN), CPU) instanceof Outcome.Done);
        coverage.note(query, agree(query), ON_DEVICE);
    }

    @Property(tries = 15)
    void everyCastAgrees(@ForAll(supplier = Cases.Casts.class) Case all) {
        Case query = all.keepingOutputs(one -> compiles(one));
        Assume.that(compiles(query));
        coverage.note(query, agree(query), List.of("try_cast"));
    }

    @Property(tries = 100)
    void stagesAgreeAndFailAlike(@ForAll(supplier = Cases.Stages.class) Case query) {
        Assume.that(compiles(query));
        coverage.note(query, agree(query), Coverage.AGGREGATES);
    }

    @Property(tries = 40)
    void plansAgree(@ForAll(supplier = Cases.Plans.class) Case query) {
        Assume.that(compiles(query));
        agree(query);
    }

    /// The device takes the aggregates that it can fold, and refuses the rest.
    @Property(tries = 24)
    void everyAggregateIsRefusedOrAgrees(@ForAll(supplier = Aggregations.class) Case all) {
        Case query = all.keepingOutputs(DeviceParityTest::compiles);
        boolean someCompile = query.expressions().anyMatch(Compound.class::isInstance);
        agree(someCompile ? query : all);
        Coverage.atLeast(30, "runs on the device", someCompile);
        Coverage.atLeast(15, "is refused", !someCompile);
    }

    @Property(tries = 2)
    void theTypesThatTheDeviceTakesAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        List<DataType> types = Stream.generate(() -> EveryType.of(1, dice))
                .filter(type -> !Series.of("k", type, List.of())
                        .toFrame()
                        .lazy()
                        .filter(col("k").isNotNull())
                        .kernelSources(Device.METAL)
                        .isEmpty())
                .limit(8)
                .toList();
        Schema schema = Schema.of(
                IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList(), types);
        LazyFrame frame = Frames.of(Nesting.rows(schema, 70, false, dice), Conditions.forRows(70, dice))
                .lazy();
        for (LazyFrame query : List.of(
                frame.filter(col("c0").isNotNull().or(col("c1").isNull())),
                frame.groupBy("c0", "c1").agg(col("c2").max()))) {
            assertThat(query.kernelSources(Device.METAL)).isNotEmpty();
            assertThat(Outcome.Done.of(query.collect(Parity.GPU)))
                    .as("%s", schema)
                    .isEqualTo(Outcome.Done.of(query.collect(CPU)));
        }
    }

    private static boolean compiles(Case query) {
        return !Broadhead.lazy(query).kernelSources(Device.METAL).isEmpty();
    }

    private static Outcome agree(Case query) {
        Outcome expected = Broadhead.run(query, CPU);
        Outcome actual = Broadhead.run(query, () -> Parity.asPlaced(Broadhead.lazy(query)));
        assertSame(query, actual, expected);
        return expected;
    }
}
