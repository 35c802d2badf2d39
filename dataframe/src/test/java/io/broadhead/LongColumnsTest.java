package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.SortOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// A column of many batches is read where it lies, passed over where it holds nothing new, and cut among threads.
/// Plain Java gives what is expected.
class LongColumnsTest {
    private static final int ROWS = 140_000;
    private static final QueryOptions THREADS = QueryOptions.defaults().withThreads(3);
    private static final Expr X = col("x");

    private static long noise(int row, int bound) {
        return new SplittableRandom(row).nextInt(bound);
    }

    private static <T> Named<List<@Nullable T>> shape(String name, IntFunction<@Nullable T> value) {
        return Named.of(
                name, IntStream.range(0, ROWS).<@Nullable T>mapToObj(value).toList());
    }

    /// A tenth of the rows are null, and one far into the column holds `rare`.
    private static <T> Named<List<@Nullable T>> gappy(String name, T rare, IntFunction<T> value) {
        return shape(name, row -> row == 100_001 ? rare : noise(-row, 10) == 0 ? null : value.apply(row));
    }

    static Stream<Named<List<@Nullable Long>>> integers() {
        return Stream.of(
                shape("ascending", row -> 3L * row - 1000),
                gappy("positive with a zero", 0L, row -> 1 + noise(row, 1000)),
                gappy("negative with a zero", 0L, row -> -1 - noise(row, 1 << 30)),
                shape("late", row -> row < 135_000 ? null : noise(row, 50) - 20));
    }

    static Stream<Named<List<@Nullable Double>>> floats() {
        return Stream.of(
                gappy("positive with a negative zero", -0.0, row -> 1 + noise(row, 1 << 30) / 7.0),
                gappy("negative with a zero", 0.0, row -> -1 - noise(row, 1 << 30) / 7.0),
                gappy("zeros of one sign but one", 0.0, _ -> -0.0),
                gappy(
                        "NaNs",
                        Double.NEGATIVE_INFINITY,
                        row -> row < 5000 || row % 7 == 0 ? Double.NaN : noise(row, 99) - 50.0),
                gappy("infinite", Double.POSITIVE_INFINITY, row -> noise(row, 1 << 20) - 5e5));
    }

    private static DataFrame frame(DataType type, List<? extends @Nullable Object> values) {
        return DataFrame.of(Series.of("x", type, values));
    }

    private static List<@Nullable Object> run(DataFrame frame, Expr expr) {
        return frame.lazy().select(expr).collect(THREADS).columns().getFirst().toList();
    }

    private static <T> List<T> present(List<@Nullable T> values) {
        return values.stream().filter(Objects::nonNull).toList();
    }

    private static <T> List<@Nullable T> running(List<@Nullable T> values, BinaryOperator<T> step, boolean keepsNulls) {
        List<@Nullable T> results = new ArrayList<>();
        T last = null;
        for (T value : values) {
            last = value == null ? last : last == null ? value : step.apply(last, value);
            results.add(value == null && keepsNulls ? null : last);
        }
        return results;
    }

    private static <T extends Comparable<T>> void assertExtremes(
            DataFrame frame, List<@Nullable T> values, List<T> ranked) {
        T least = Collections.min(ranked);
        T greatest = Collections.max(ranked);
        assertThat(Stream.of(X.min(), X.max(), X.argMin(), X.argMax())
                        .map(expr -> run(frame, expr).getFirst()))
                .containsExactly(least, greatest, (long) values.indexOf(least), (long) values.indexOf(greatest));
    }

    @ParameterizedTest
    @MethodSource("integers")
    void integersReduce(List<@Nullable Long> values) {
        DataFrame frame = frame(DataType.INT64, values);
        List<Long> sorted = present(values).stream().sorted().toList();
        assertExtremes(frame, values, sorted);
        assertThat(run(frame, X.sum()))
                .containsExactly(sorted.stream().mapToLong(Long::longValue).sum());
        assertThat(run(frame, X.count())).containsExactly((long) sorted.size());
        assertThat(run(frame, X.median()))
                .containsExactly((sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2.0);
        assertThat(run(frame, X.countDistinct()))
                .containsExactly(sorted.stream().distinct().count());
        assertThat(run(frame, X.unique())).isEqualTo(values.stream().distinct().toList());
        double mean = sorted.stream().mapToLong(Long::longValue).average().orElseThrow();
        assertThat((Double) run(frame, X.var()).getFirst())
                .isCloseTo(
                        sorted.stream()
                                        .mapToDouble(x -> (x - mean) * (x - mean))
                                        .sum()
                                / (sorted.size() - 1),
                        withinPercentage(1e-10));
    }

    @ParameterizedTest
    @MethodSource("floats")
    void floatsReduce(List<@Nullable Double> values) {
        DataFrame frame = frame(DataType.FLOAT64, values);
        List<Double> sorted =
                present(values).stream().filter(x -> !x.isNaN()).sorted().toList();
        assertExtremes(frame, values, sorted);
        assertThat((Double) run(frame, X.approximateMedian()).getFirst())
                .isBetween(sorted.get((sorted.size() - 1) / 2), sorted.get(sorted.size() / 2));
    }

    @ParameterizedTest
    @MethodSource("integers")
    void runningFunctionsCarryTheirValueAcrossThreads(List<@Nullable Long> values) {
        DataFrame frame = frame(DataType.INT64, values);
        assertThat(run(frame, X.cumSum())).isEqualTo(running(values, Long::sum, true));
        assertThat(run(frame, X.cumMin())).isEqualTo(running(values, Math::min, true));
        assertThat(run(frame, X.cumMax(true)))
                .isEqualTo(running(values.reversed(), Math::max, true).reversed());
        assertThat(run(frame, X.forwardFill())).isEqualTo(running(values, (_, next) -> next, false));
        assertThat(run(frame, X.backwardFill()))
                .isEqualTo(running(values.reversed(), (_, next) -> next, false).reversed());
    }

    private static <T extends Comparable<T>> void assertSorts(DataType type, List<@Nullable T> values) {
        DataFrame frame = frame(type, values);
        assertThat(run(frame, X.sort()))
                .isEqualTo(values.stream()
                        .sorted(Comparator.nullsLast(Comparator.<T>naturalOrder()))
                        .toList());
        assertThat(run(frame, X.sort(new SortOrder(true, true, FloatOrder.TOTAL))))
                .isEqualTo(values.stream()
                        .sorted(Comparator.nullsFirst(Comparator.<T>reverseOrder()))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("integers")
    void integersSortAndRank(List<@Nullable Long> values) {
        assertSorts(DataType.INT64, values);
        List<Long> sorted = present(values).stream().sorted().toList();
        Map<Long, Long> lastPlaces = new HashMap<>();
        for (int i = 0; i < sorted.size(); i++) {
            lastPlaces.put(sorted.get(i), i + 1L);
        }
        assertThat(run(frame(DataType.INT64, values), X.rank(RankMethod.MAX).cast(DataType.INT64)))
                .isEqualTo(values.stream().map(lastPlaces::get).toList());
    }

    @Test
    void floatsSortAndTheirZerosKeepTheirOrder() {
        assertSorts(
                DataType.FLOAT64,
                gappy("wide", Double.NEGATIVE_INFINITY, row -> Math.pow(noise(row, 1 << 20) - 5e5, 3) + 0.5)
                        .getPayload());
        assertSorts(
                DataType.FLOAT32,
                gappy("narrow", Float.MAX_VALUE, row -> noise(row, 1 << 20) / 7f - 1e4f)
                        .getPayload());
        List<@Nullable Double> zeros =
                gappy("zeros", -0.0, row -> noise(row, 1000) - 500.0).getPayload();
        assertThat(run(frame(DataType.FLOAT64, zeros), X.sort()))
                .isEqualTo(zeros.stream()
                        .sorted(Comparator.nullsLast(Comparator.comparingDouble(x -> x + 0.0)))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("integers")
    void aMaskKeepsRowsWithTheirNulls(List<@Nullable Long> values) {
        List<@Nullable Boolean> keep = shape(
                        "mask", row -> row % 11 == 0 ? null : row / 1000 % 5 == 0 || noise(row + ROWS, 2) == 0)
                .getPayload();
        DataFrame whole =
                DataFrame.of(Series.of("x", DataType.INT64, values), Series.of("keep", DataType.BOOLEAN, keep));
        DataFrame frame = DataFrame.concat(List.of(whole.slice(3, 70_000), whole.slice(70_003, ROWS)));
        assertThat(run(frame, X.filter(col("keep"))))
                .isEqualTo(IntStream.range(3, ROWS)
                        .filter(row -> Objects.equals(keep.get(row), true))
                        .mapToObj(values::get)
                        .toList());
        assertThat(frame.withColumns(X.cast(DataType.INT32))
                        .filter(col("keep"))
                        .column("x")
                        .cast(DataType.INT64)
                        .toList())
                .isEqualTo(run(frame, X.filter(col("keep"))));
        assertThat(run(frame, X.dropNulls())).isEqualTo(present(values.subList(3, ROWS)));
    }

    @Test
    void anIndexCountsOnlyTheRowsThatPassedAFilter() {
        DataFrame frame = DataFrame.of(Series.intRange("x", 0, 3L * ROWS, 1));
        assertThat(frame.lazy()
                        .filter(X.mod(3).eq(0))
                        .select(X.argMax())
                        .collect(THREADS)
                        .item()
                        .value())
                .isEqualTo(ROWS - 1L);
    }

    @Test
    void aRunningSumOverflowsOnlyWhereItsTotalDoes() {
        long[] values = new long[ROWS];
        values[0] = -Long.MAX_VALUE;
        Arrays.fill(values, 50_000, 50_002, Long.MAX_VALUE);
        assertThat(run(DataFrame.of(Series.ofLong("x", values)), X.cumSum()).getLast())
                .isEqualTo(Long.MAX_VALUE);
        values[50_000] = 0;
        values[0] = 0;
        values[120_000] = 1;
        assertThatThrownBy(() -> run(DataFrame.of(Series.ofLong("x", values)), X.cumSum()))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("row 120000");
    }

    @Test
    void aVarianceKeepsItsDigitsWhereABatchStartsFarOut() {
        double[] values = new double[2000];
        Arrays.fill(values, 1e12);
        values[0] += 0.1;
        double step = values[0] - values[1];
        assertThat(Series.ofDouble("x", values).var().asDouble())
                .isCloseTo(step * step / 2000, withinPercentage(1e-11));
    }

    @Test
    void indicesThatReachFewValuesPickThemWithTheirNulls() {
        List<@Nullable Long> values = gappy("values", 0L, row -> 7L * row).getPayload();
        List<@Nullable Long> gaps = gappy("gaps", 0L, row -> noise(row, 900)).getPayload();
        for (List<@Nullable Long> indices : List.of(
                gaps,
                LongColumnsTest.<Long>shape("far", row -> 5000 + noise(row, 900))
                        .getPayload())) {
            assertThat(Series.of("x", DataType.INT64, values)
                            .take(Series.of("i", DataType.INT32, indices))
                            .toList())
                    .isEqualTo(indices.stream()
                            .map(index -> index == null ? null : values.get(index.intValue()))
                            .toList());
        }
    }
}
