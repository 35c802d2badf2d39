package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.property.run.Agreement.assertSame;
import static io.broadhead.property.run.Broadhead.CPU;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.OnVectors;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.generate.CatalogSample;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Functions;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Coverage;
import io.broadhead.property.run.CpuOnlyList;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Gatherers;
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
    /// Neighbours in the catalog share bodies, which a program then compiles once for all of them.
    private static final int CALLS_PER_PROGRAM = 300;

    private static final int TRIPS = Sampling.FULL ? 3 : 1;

    private final Coverage coverage = new Coverage();

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    /// Floats too must have the same bits, since the device runs the same bodies.
    @Property(tries = 1)
    void everyFunctionAgrees(@ForAll Random random) {
        CatalogSample sample = new CatalogSample(new Dice(random), DeviceParityTest::runsOnTheDevice);
        List<CatalogSample.Call> calls = new ArrayList<>();
        for (int trip = 0; trip < TRIPS; trip++) {
            for (ScalarFunction function : Functions.CHOSEN) {
                List<String> wanted = variantsOnTheDevice(function);
                if (!wanted.isEmpty()) {
                    List<CatalogSample.Call> own = sample.calls(function, wanted);
                    assertThat(own.stream().flatMap(CatalogSample.Call::variants))
                            .containsAll(wanted);
                    calls.addAll(own);
                }
            }
            calls.addAll(sample.casts());
        }

        calls.stream()
                .gather(Gatherers.windowFixed(CALLS_PER_PROGRAM))
                .map(sample::sideBySide)
                .forEach(query -> {
                    Outcome expected = Broadhead.run(query, CPU);
                    assertThat(expected).isInstanceOf(Outcome.Done.class);
                    assertSame(query, Broadhead.run(query, () -> Parity.wholly(Broadhead.lazy(query))), expected);
                });
    }

    /// A function with each value of each of its flags and choices, but for what is on the CPU's list or is nested.
    private static List<String> variantsOnTheDevice(ScalarFunction function) {
        CpuOnlyList listed = CpuOnlyList.of(function.name()).orElse(null);
        if (function.body() instanceof OnVectors || (listed != null && listed.isWhole())) {
            return List.of();
        }
        return Functions.variants(function)
                .filter(variant -> !variant.equals("count_substring ignore_case=true"))
                .toList();
    }

    private static boolean runsOnTheDevice(Case query) {
        return Parity.refusals(Broadhead.lazy(query)).isEmpty();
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

    @Property(tries = 2)
    void everyFlatTypeAgrees(@ForAll Random random) {
        Dice dice = new Dice(random);
        List<DataType> types = Stream.concat(
                        Stream.generate(() -> EveryType.of(0, dice)).distinct().limit(40), Stream.of(DataType.NULL))
                .toList();
        Schema schema = Schema.of(
                IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList(), types);
        LazyFrame frame = Frames.of(Nesting.rows(schema, 70, false, dice), Conditions.forRows(70, dice))
                .lazy();
        Expr some = col("c0").isNotNull().or(col("c1").isNull());
        List<Expr> outputs = new ArrayList<>();
        for (String name : schema.names()) {
            Expr value = col(name);
            Expr kept = some.call("if_else", value, Exprs.lit(null));
            Stream.of(
                            value,
                            kept,
                            kept.cast(schema.dtype(name)),
                            value.eq(kept),
                            value.hash(),
                            value.call("extension_storage"))
                    .forEach(output -> outputs.add(output.alias(outputs.size() + " of " + schema.dtype(name))));
        }
        Parity.agree(frame.filter(some.or(col("c2").isNull())).select(outputs));
        Parity.agree(frame.groupBy("c0", "c1", "c2").agg(col("c3").count()));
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
