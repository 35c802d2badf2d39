package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.LazyFrame;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.WindowFunction;
import io.broadhead.property.columns.ColumnCall;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.window.Sample;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;

/// Every [WindowFunction] has its window steps on the device, or is listed with the reason why not.
class DeviceWindowFunctionsTest {
    private static final String DRAWS = "each random draw depends on those before it";

    private static final Map<WindowFunction, String> ON_THE_CPU = Map.of(
            WindowFunction.SHUFFLE, DRAWS,
            WindowFunction.SAMPLE, DRAWS,
            WindowFunction.SAMPLE_FRACTION, DRAWS);

    /// They are part of the others' calls.
    private static final Set<WindowFunction> NO_CALLS_ALONE = EnumSet.of(WindowFunction.OVER, WindowFunction.ORDER_BY);

    private static final Set<WindowFunction> OF_LISTS =
            EnumSet.of(WindowFunction.EXPLODE, WindowFunction.LIST_FLATTEN, WindowFunction.LIST_PARENT_INDICES);

    private static final Pattern WINDOW_STAGE = Pattern.compile("(?m)^ *window .*<(stage \\d+)>$");

    private static final int ROWS = 90;

    private static final List<WindowFunction> ON_THE_DEVICE = Stream.of(WindowFunction.values())
            .filter(function -> !ON_THE_CPU.containsKey(function) && !NO_CALLS_ALONE.contains(function))
            .toList();

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    /// The columns that [ColumnCall] reads, and each row's index in its group.
    private static LazyFrame table(Dice dice, DataType values, Supplier<Object> value) {
        return new Sample(dice, ROWS)
                .with("x", values, value)
                .with("y", values, value)
                .with("m", DataType.BOOLEAN, () -> dice.oneIn(2))
                .with("keep", DataType.BOOLEAN, () -> !dice.oneIn(4))
                .with("order", DataType.INT8, true, 9)
                .withTimes("t")
                .with("i", DataType.INT32, () -> dice.between(0, 3))
                .frame()
                .withColumns(Exprs.rowNumber().mod(3).alias("g"))
                .withColumns(
                        Exprs.rowNumber().cast(DataType.INT64).sub(1).over("g").alias("index"))
                .lazy();
    }

    /// A call with any options that the CPU can run, whose values are cut or padded to its group's length.
    private static LazyFrame anyCall(WindowFunction function, Dice dice) {
        LazyFrame table = OF_LISTS.contains(function)
                ? table(dice, DataType.list(DataType.INT32), () -> dice.several(0, 3, () -> dice.between(0, 9)))
                : table(dice, DataType.INT32, () -> dice.between(-2, 3));
        for (int tries = 1; ; tries++) {
            Expr call = new ColumnCall(function, dice).plain().call();
            Expr placed =
                    call.gather(col("index"), true).over("g", desc("order")).alias(call.toSExpr());
            try {
                var _ = table.select(placed).collect(Broadhead.CPU);
                return table.select(placed);
            } catch (InvalidQueryException | ComputeException e) {
                if (tries == 100) {
                    throw e;
                }
            }
        }
    }

    @Example
    void noWindowStepIsRefused() {
        Dice dice = new Dice(new Random(1));
        List<String> refused = new ArrayList<>();
        for (WindowFunction function : ON_THE_DEVICE) {
            String plan = anyCall(function, dice).explain(Parity.GPU);
            List<String> stages = WINDOW_STAGE
                    .matcher(plan)
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            assertThat(stages).as(plan).isNotEmpty();
            plan.lines()
                    .filter(line -> stages.stream().anyMatch(stage -> line.startsWith(stage + " runs on CPU")))
                    .forEach(line -> refused.add(function.symbol() + ": " + line));
        }
        assertThat(refused).isEmpty();
    }

    /// Each function brings programs of its own to compile, so the tries are few.
    @Property(tries = 3)
    void anyFunctionAgrees(@ForAll Random random) {
        Dice dice = new Dice(random);
        LazyFrame query = anyCall(dice.pick(ON_THE_DEVICE), dice);
        Rounding.assertSame(Parity.asPlaced(query), query.collect(Broadhead.CPU), 1);
    }

    @Example
    void theOthersSayWhyNot() {
        LazyFrame table = table(new Dice(new Random(1)), DataType.INT32, () -> 1);
        ON_THE_CPU.forEach((function, reason) -> assertThat(
                        Parity.refusals(table.select(function.head().of(col("x")))))
                .as(function.symbol())
                .anyMatch(line -> line.endsWith(reason)));
    }
}
