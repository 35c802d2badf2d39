package io.broadhead.property.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.generate.Values;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A random table, and the ways to run a query on it.
public final class Sample {
    private final Dice dice;
    private final int count;
    private final List<String> names = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();
    private final List<List<Scalar>> columns = new ArrayList<>();

    public Sample(Dice dice, int count) {
        this.dice = dice;
        this.count = count;
    }

    /// Mostly a few dozen rows, and now and then more than a batch.
    static Sample of(Dice dice) {
        return new Sample(dice, dice.oneIn(25) ? dice.between(2040, 2300) : dice.between(1, 50));
    }

    public int count() {
        return count;
    }

    /// Adds a column of up to `distinct` of the type's values, and often nulls.
    public Sample with(String name, DataType type, boolean tame, int distinct) {
        List<Scalar> pool = dice.several(1, distinct, () -> Values.of(type, tame, dice));
        return with(name, type, () -> dice.pick(pool).value());
    }

    public Sample with(String name, DataType type, Supplier<@Nullable Object> draw) {
        int nullPercent = dice.pick(List.of(0, 0, 10, 30, 70));
        names.add(name);
        types.add(type);
        columns.add(Stream.generate(() -> Scalar.of(type, dice.between(1, 100) <= nullPercent ? null : draw.get()))
                .limit(count)
                .toList());
        return this;
    }

    List<@Nullable Object> column(String name) {
        return columns.get(names.indexOf(name)).stream().map(Scalar::value).toList();
    }

    public DataFrame frame() {
        return frame(Conditions.PLAIN);
    }

    public DataFrame frame(Conditions conditions) {
        return Frames.of(new Rows(Schema.of(names, types), columns), conditions);
    }

    /// Runs a query as written on one thread and plain columns, and then optimized, on many
    /// threads and on slices.
    void run(UnaryOperator<LazyFrame> query, Consumer<Outcome> check) {
        LazyFrame written = query.apply(frame().lazy());
        try {
            assertThat(LazyFrame.fromJson(written.toJson(), written.sources())).isEqualTo(written);
            check.accept(Broadhead.run(
                    Conditions.PLAIN,
                    () -> written.collect(Broadhead.CPU.withThreads(1).withOptimizer(false))));
            Conditions conditions = Conditions.forRows(count, dice);
            check.accept(Broadhead.run(
                    conditions, () -> query.apply(frame(conditions).lazy()).collect(Broadhead.CPU.withThreads(4))));
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    e.getMessage() + "\nin " + written.toJson() + "\non " + new Rows(Schema.of(names, types), columns),
                    e);
        }
    }

    /// Checks that a query gives these columns. Floats may differ by rounding, and integers by their width.
    void expect(UnaryOperator<LazyFrame> query, List<? extends List<?>> expected) {
        run(query, outcome -> {
            assertThat(outcome).isInstanceOf(Outcome.Done.class);
            Outcome.Done done = (Outcome.Done) outcome;
            assertThat(done.columns()).hasSameSizeAs(expected);
            for (int i = 0; i < expected.size(); i++) {
                if (!alike(done.columns().get(i), expected.get(i))) {
                    assertThat(done.columns().get(i))
                            .as(done.schema().names().get(i))
                            .isEqualTo(expected.get(i));
                }
            }
        });
    }

    private static boolean alike(@Nullable Object actual, @Nullable Object expected) {
        if (actual instanceof List<?> ours && expected instanceof List<?> theirs) {
            return ours.size() == theirs.size()
                    && IntStream.range(0, ours.size()).allMatch(i -> alike(ours.get(i), theirs.get(i)));
        }
        if (!(actual instanceof Number ours && expected instanceof Number theirs)) {
            return Objects.equals(actual, expected);
        }
        if (ours instanceof Double || ours instanceof Float) {
            double error = Math.abs(ours.doubleValue() - theirs.doubleValue());
            return Double.compare(ours.doubleValue(), theirs.doubleValue()) == 0
                    || error <= 1e-12 * Math.max(1, Math.abs(ours.doubleValue()));
        }
        return new BigDecimal(ours.toString()).compareTo(new BigDecimal(theirs.toString())) == 0;
    }

    /// Adds a column of i32 times. In half of the tables it is sorted, one way or the other.
    public Sample withTimes(String name) {
        int direction = dice.pick(List.of(0, 0, 1, -1));
        int[] time = {0};
        return with(
                name,
                DataType.INT32,
                () -> direction == 0 ? dice.between(-10, 30) : (time[0] += direction * dice.between(0, 2)));
    }
}
