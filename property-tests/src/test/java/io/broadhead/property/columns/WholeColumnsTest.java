package io.broadhead.property.columns;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Sample;
import io.broadhead.expr.WindowFunction;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import io.broadhead.property.run.Sampling;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/// Every aggregate and window function gives what its reference in `oracle/columns` does: on a frame, in `agg` and in
/// `over`, and of columns that were first filtered, reordered or lengthened.
class WholeColumnsTest {
    private static final double TOLERANCE = 1e-9;
    private static final int CASES = Sampling.FULL ? 18 : 6;

    /// Their reference is the verb of the same name.
    private static final Set<WindowFunction> RANDOM =
            EnumSet.of(WindowFunction.SHUFFLE, WindowFunction.SAMPLE, WindowFunction.SAMPLE_FRACTION);

    private static Stream<Enum<?>> withReferences() {
        return Stream.<Enum<?>>concat(Stream.of(Aggregation.values()), Stream.of(WindowFunction.values()))
                .filter(function -> !RANDOM.contains(function));
    }

    private static String symbol(Enum<?> function) {
        return function.name().toLowerCase(Locale.ROOT);
    }

    @Test
    void everyFunctionHasAReference() {
        assertThat(Pyarrow.columnFunctions())
                .containsExactlyInAnyOrderElementsOf(
                        withReferences().map(WholeColumnsTest::symbol).toList());
    }

    /// `over` and `order_by` are part of the others' cases.
    @TestFactory
    Stream<DynamicTest> everyFunctionAgreesWithItsReference() {
        return withReferences()
                .filter(function -> function != WindowFunction.OVER && function != WindowFunction.ORDER_BY)
                .filter(function -> symbol(function).matches(System.getProperty("broadhead.functions", ".*")))
                .map(function -> DynamicTest.dynamicTest(symbol(function), () -> {
                    Dice dice = new Dice(new Random(31 * Long.getLong("broadhead.seed", 0)
                            + symbol(function).hashCode()));
                    int compared = 0;
                    for (int tries = 0; compared < CASES && tries < 20 * CASES; tries++) {
                        compared += agrees(new ColumnCall(function, dice), tries % 3, dice) ? 1 : 0;
                    }
                    assertThat(compared).as("cases that gave values").isEqualTo(CASES);
                }));
    }

    /// Says whether there were values to compare. `place` is 0 for a frame, 1 for `agg` and 2 for `over`.
    private static boolean agrees(ColumnCall draw, int place, Dice dice) {
        Rows rows = draw.rows(place == 0);
        Expr call = draw.call();
        Expr expr = place < 2 ? call : dice.oneIn(2) ? call.over("g") : call.over("g", Exprs.desc("order"));
        Outcome expected = Pyarrow.column(Frames.of(rows, Conditions.PLAIN), expr, place == 1 ? "g" : null);
        Conditions conditions = Conditions.forRows(rows.count(), dice);
        QueryOptions options = Broadhead.CPU.withOptimizer(!dice.oneIn(4));
        Outcome actual = Broadhead.run(conditions, () -> {
            LazyFrame frame = Frames.of(rows, conditions).lazy();
            Expr result = Expr.parse(expr.alias("result").toSExpr());
            return (place == 1 ? frame.groupBy("g").agg(result).drop("g") : frame.select(result)).collect(options);
        });
        if (actual instanceof Outcome.Done ours && expected instanceof Outcome.Done theirs) {
            if (!plain(ours.schema().dtype("result"))
                            .equals(plain(theirs.schema().dtype("result")))
                    || !alike(ours.columns(), theirs.columns())) {
                fail(
                        "%s in place %d of %s: expected %s %s, but got %s %s",
                        expr, place, rows, theirs.schema(), theirs.columns(), ours.schema(), ours.columns());
            }
            return ours.rows() > 0;
        }
        assertThat(actual).as("%s in place %d of %s", expr, place, rows).hasSameClassAs(expected);
        return false;
    }

    private static DataType plain(DataType type) {
        return type.decoded() instanceof DataType.Nested nested
                ? nested.withChildren(
                        nested.children().stream().map(WholeColumnsTest::plain).toList())
                : type.decoded();
    }

    private static boolean alike(@Nullable Object value, @Nullable Object wanted) {
        if (value instanceof List<?> ours && wanted instanceof List<?> theirs) {
            return ours.size() == theirs.size()
                    && IntStream.range(0, ours.size()).allMatch(i -> alike(ours.get(i), theirs.get(i)));
        }
        if (value instanceof Map<?, ?> ours && wanted instanceof Map<?, ?> theirs) {
            return alike(new ArrayList<>(ours.values()), new ArrayList<>(theirs.values()));
        }
        return Objects.equals(value, wanted)
                || ((value instanceof Double || value instanceof Float)
                        && wanted instanceof Number number
                        && Double.isFinite(number.doubleValue())
                        && Math.abs(((Number) value).doubleValue() - number.doubleValue())
                                <= TOLERANCE * Math.max(1, Math.abs(number.doubleValue())));
    }

    @Property(tries = 40)
    void aSampleOfEachGroupIsThatOfTheVerb(@ForAll Random random) {
        Dice dice = new Dice(random);
        long[] values = random.longs(dice.between(30, 90)).toArray();
        DataFrame frame = DataFrame.of(Series.ofLong("x", values))
                .withColumns(col("x").rowNumber().mod(3).alias("g"));
        long seed = random.nextLong();
        Sample size = dice.oneIn(2) ? Sample.of(dice.between(0, 9)) : Sample.fraction(dice.between(0, 100) / 100.0);
        Sample drawn = dice.oneIn(2)
                ? size
                : dice.pick(List.of(size, Sample.of(70), Sample.fraction(2.5))).withReplacement();
        Sample sample = (dice.oneIn(2) ? drawn : drawn.shuffled()).seed(seed);

        DataFrame lists = frame.groupBy("g")
                .agg(col("x").sample(sample), col("x").sort().shuffle(seed).alias("shuffled"));

        List<DataFrame> groups = frame.partitionBy("g");
        assertThat(lists.column("x").toList())
                .isEqualTo(groups.stream()
                        .map(group -> group.sample(sample).column("x").toList())
                        .toList());
        assertThat(lists.column("shuffled").toList())
                .isEqualTo(groups.stream()
                        .map(group -> group.sort("x")
                                .sample(Sample.fraction(1).shuffled().seed(seed))
                                .column("x")
                                .toList())
                        .toList());
    }
}
