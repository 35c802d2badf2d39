package io.broadhead.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.aggregate.AggregatePlan;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.query.Engine;
import io.broadhead.engine.query.Settings;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.QueryCancelledException;
import io.broadhead.lazy.step.Step;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Stages on the device give what the same terms give on the JVM.
class StageTest {
    private static Optional<Table> run(Stage stage, Table input, OptionalLong memoryLimit) {
        Fragment fragment = new Fragment.Applied(stage, List.of(new Fragment.Given(input)), new Meter());
        try (MemoryBudget memory = new MemoryBudget(memoryLimit)) {
            return TestDevice.backend().run(fragment, Context.alone(memory));
        }
    }

    private static Optional<Table> run(Stage stage, Table input) {
        return run(stage, input, OptionalLong.empty());
    }

    private static Table check(Stage stage, Table input) {
        Table output = run(stage, input).orElseThrow();
        assertThat(output.schema()).isEqualTo(stage.output());
        assertThat(Tables.rows(output))
                .isEqualTo(
                        switch (stage) {
                            case Stage.Projection projection -> RowByRow.project(projection, input);
                            case Stage.Grouping grouping -> Tables.rows(onCpu(grouping, input));
                        });
        for (Column column : output.columns()) {
            if (column.type() instanceof DataType.Dictionary) {
                assertThat(column.chunks()).allMatch(chunk -> chunk.codebook() != null, "is encoded");
            }
        }
        return output;
    }

    private static Table onCpu(Stage.Grouping stage, Table input) {
        Step rows = Step.Filter.unlessEmpty(Step.Scan.of(new TableSource(input)), stage.conditions());
        return Engine.run(
                stage.plan().step().withInput(rows), Settings.defaults().withTarget(Target.CPU));
    }

    @ParameterizedTest
    @MethodSource("io.broadhead.gpu.Scenario#all")
    void matchesTheJvm(Scenario scenario) {
        for (int rows : new int[] {0, 1, 33, 96, 900}) {
            check(scenario.stage(), Tables.mixed(rows));
        }
    }

    @Test
    void readsMoreColumnsThanMetalHasBuffers() {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (int i = 0; i < 40; i++) {
            columns.put(
                    "c" + i,
                    Tables.mixed(100 + i).column(i % 2 == 0 ? "i16" : "str").slice(i, 100));
        }
        Table table = Tables.of(columns, 100);
        check(
                new Stages(table)
                        .project(
                                List.of("(gt $c0 (int 0))"),
                                columns.keySet().stream()
                                        .map(name -> "(coalesce $" + name + " $" + name + ")")
                                        .toArray(String[]::new)),
                table);
    }

    @Test
    void aFilterKeepsOrderAcrossThreadgroupsAndPages() {
        Table table = Tables.longs(40_000, row -> row * row % 1009).slice(5000, 30_001);
        check(new Stages(table).project(List.of("(lt $x (int 300))"), "$x"), table);
    }

    @Test
    void groupsASkewedKey() {
        Table table = Tables.longs(20_000, row -> row % 10 == 0 ? row : -1);
        check(new Stages(table).group(List.of(), List.of("$x"), "$x"), table);
    }

    @Test
    void everyDenseKeyGetsARow() {
        Table table = Tables.mixed(900);
        Stage.Grouping sparse = new Stages(table).group(List.of("(gt $key (int 1))"), List.of("$key"), "$quarters");
        Step.Aggregate step = sparse.plan().step();
        AggregatePlan dense = new AggregatePlan(
                new Step.Aggregate(step.input(), step.keys(), step.measures(), OptionalInt.of(7), true));
        assertThat(check(new Stage.Grouping(table.schema(), sparse.conditions(), dense), table)
                        .rows())
                .isEqualTo(7);
    }

    @Test
    void theTableGrowsForManyKeys() {
        Table table = Tables.longs(70_000, row -> (row % 68_000) << 32);
        check(new Stages(table).group(List.of(), List.of("$x")), table);
    }

    @Test
    void sumsCarryPast64Bits() {
        Table table = Tables.longs(1000, row -> row < 700 ? Long.MAX_VALUE : Long.MIN_VALUE);
        check(new Stages(table).group(List.of(), List.of(), "$x"), table);
    }

    @Test
    void aRowThatFailsIsLeftToTheCpu() {
        Table table = Tables.longs(1000, row -> row == 777 ? Long.MAX_VALUE : row);
        Stages stages = new Stages(table);
        String overflows = "(add_checked $x (int 1))";
        List<String> none = List.of();
        assertThat(List.of(
                        stages.project(none, overflows),
                        stages.project(List.of("(gt " + overflows + " (int 0))"), "$x"),
                        stages.group(none, none, overflows),
                        stages.group(none, List.of(overflows)),
                        stages.group(none, List.of("$x"), overflows)))
                .allSatisfy(stage -> {
                    assertThat(run(stage, table)).isEmpty();
                    check(stage, table.slice(0, 777));
                });
    }

    @Test
    void deviceMemoryCountsAgainstTheLimit() {
        Table table = Tables.longs(10_000, row -> row);
        Stage stage = new Stages(table).group(List.of(), List.of("$x"));
        assertThatThrownBy(() -> run(stage, table, OptionalLong.of(100_000))).isInstanceOf(LimitException.class);
    }

    @Test
    void anInterruptCancelsTheStage() {
        Table table = Tables.longs(10, row -> row);
        Stage stage = new Stages(table).project(List.of(), "(negate $x)");
        check(stage, table);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> run(stage, table)).isInstanceOf(QueryCancelledException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aResultHoldsOnlyTheTextOfItsLongStrings() {
        Table table = Tables.mixed(900);
        Column upper = check(new Stages(table).project(List.of(), "(utf8_upper $str)"), table)
                .columns()
                .getFirst();
        long bytes = LongStream.range(0, upper.length())
                .mapToObj(upper::get)
                .filter(Objects::nonNull)
                .mapToLong(text -> text.toString().getBytes(UTF_8).length)
                .filter(length -> length > Layout.INLINE_BYTES)
                .sum();
        assertThat(upper.chunks().stream()
                        .flatMap(chunk -> chunk.text().stream())
                        .mapToLong(MemorySegment::byteSize)
                        .sum())
                .as("the strings, padded as every buffer is")
                .isPositive()
                .isEqualTo(Math.ceilDiv(bytes, 64) * 64);
    }

    @Test
    void rowsWhoseTextNoViewCouldReachAreLeftToTheCpu() {
        Table table = Tables.longs(3, _ -> 1 << 29);
        assertThat(run(new Stages(table).project(List.of(), "(binary_repeat (str \"ab\") $x)"), table))
                .isEmpty();
    }
}
