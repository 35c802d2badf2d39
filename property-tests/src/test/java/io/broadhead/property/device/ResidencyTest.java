package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.Exprs;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What moves between the host and a device, by the device's counters.
class ResidencyTest {
    private static final int ROWS = 1 << 13;
    private static final long BYTES = Long.BYTES * ROWS;

    /// Counts, and the word that says whether a row failed.
    private static final long CHATTER = 256;

    @AfterEach
    void restore() {
        Poses.restore();
    }

    private static long[] from(long first) {
        return LongStream.range(first, first + ROWS).toArray();
    }

    private static Series numbers(long first) {
        return Series.ofLong("x", from(first));
    }

    private static Series inChunks(Series... parts) {
        return LazyFrame.concat(
                        Stream.of(parts).map(part -> part.toFrame().lazy()).toList())
                .collect(Broadhead.CPU)
                .columns()
                .getFirst();
    }

    private static Column column(Series series) {
        return Column.of(series);
    }

    /// The bytes that are sent to the device for some work.
    private static long sent(Gpu gpu, Runnable work) {
        long before = gpu.traffic().sent();
        work.run();
        return gpu.traffic().sent() - before;
    }

    private static void read(Series series) {
        assertThat(series.toFrame().filter(col("x").lt(0)).height()).isZero();
    }

    @Test
    void aColumnIsSentToADiscreteDeviceOnce() {
        Gpu gpu = Poses.open("discrete");
        Series x = inChunks(numbers(0), numbers(ROWS), numbers(2 * ROWS));
        LazyFrame query = x.toFrame().lazy().filter(col("x").lt(3));

        assertThat(column(x).isOn(Target.METAL)).isFalse();
        assertThat(query.profile(Parity.GPU).toString()).contains(3 * BYTES + " bytes sent to the GPU");
        assertThat(column(x).isOn(Target.METAL)).isTrue();
        assertThat(sent(
                        gpu,
                        () -> assertThat(query.collect().column("x").toList()).isEqualTo(List.of(0L, 1L, 2L))))
                .isZero();
    }

    @Test
    void chunksInUnifiedMemoryAreNotCopied() {
        Gpu gpu = Poses.open("");
        Series x = inChunks(numbers(0), numbers(ROWS), numbers(2 * ROWS));

        Series found = x.toFrame().filter(col("x").lt(ROWS + 2)).column("x");

        assertThat(found.toLongArray()).isEqualTo(LongStream.range(0, ROWS + 2).toArray());
        assertThat(Poses.sent(gpu)).as("only the directory of the chunks").isLessThan(CHATTER);
        assertThat(gpu.residents().bytes()).isLessThanOrEqualTo(CHATTER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "discrete"})
    void nothingMovesBetweenEagerCalls(String pose) {
        Gpu gpu = Poses.open(pose);
        long fetched = gpu.traffic().fetched();
        Series x = numbers(0);
        for (int i = 0; i < 4; i++) {
            x = x.add(10);
        }
        DataFrame frame = x.toFrame()
                .withColumns(col("x").add(2).alias("y"))
                .rename(name -> name + "'")
                .filter(col("x'").ge(0));

        assertThat(frame.height()).isEqualTo(ROWS);
        assertThat(Poses.sent(gpu)).isEqualTo(pose.isEmpty() ? 0 : BYTES);
        assertThat(gpu.traffic().fetched() - fetched).isLessThan(CHATTER);
        assertThat(frame.column("y'").toLongArray()).isEqualTo(from(42));
        assertThat(gpu.traffic().fetched() - fetched).isBetween(BYTES, BYTES + CHATTER);
        assertThat(column(frame.column("x'")).isOnlyOnDevice()).isTrue();
    }

    @Test
    void aResultIsCutAndJoinedWhereItLies() {
        Gpu gpu = Poses.open("discrete");
        Series a = numbers(0).add(1);
        Series b = a.add(a);
        long fetched = gpu.traffic().fetched();

        DataFrame seam = LazyFrame.concat(a.toFrame().lazy(), b.toFrame().lazy())
                .collect()
                .slice(ROWS - 1, 3);

        assertThat(seam.column("x").toLongArray()).containsExactly(ROWS, 2, 4);
        assertThat(Poses.sent(gpu)).isBetween(BYTES, BYTES + CHATTER);
        assertThat(gpu.traffic().fetched() - fetched).isLessThan(CHATTER);
    }

    @Test
    void planningFetchesNothing() {
        Gpu gpu = Poses.open("discrete");
        LazyFrame made = numbers(0).add(1).toFrame().lazy();
        long fetched = gpu.traffic().fetched();

        String plan = made.filter(col("x").gt(5))
                .join(made, Join.inner().on("x"))
                .groupBy("x")
                .agg(Exprs.len())
                .sort("x")
                .explain();

        assertThat(plan).contains("join");
        assertThat(gpu.traffic().fetched()).isEqualTo(fetched);
    }

    @Test
    void textThatTheDeviceMadeStaysThere() {
        Gpu gpu = Poses.open("discrete");
        Series words = Series.of(
                "x",
                DataType.STRING,
                IntStream.range(0, ROWS)
                        .mapToObj(i -> i % 7 == 0 ? null : "a rather long word " + i)
                        .toList());
        Series shouted = words.toFrame().select(col("x").str().toUppercase()).column("x");

        DataFrame[] kept = new DataFrame[1];
        assertThat(sent(gpu, () -> kept[0] = shouted.toFrame().filter(col("x").isNotNull())))
                .isZero();

        assertThat(column(shouted).isOnlyOnDevice()).isTrue();
        assertThat(kept[0].column("x").toList())
                .isEqualTo(IntStream.range(0, ROWS)
                        .filter(i -> i % 7 != 0)
                        .mapToObj(i -> "A RATHER LONG WORD " + i)
                        .toList());
    }

    @Test
    void aSliceSendsOnlyItsOwnText() {
        Gpu gpu = Poses.open("discrete");
        Series words = Series.of("x", DataType.STRING, Collections.nCopies(ROWS, "w".repeat(100)));
        DataFrame some = words.toFrame().lazy().slice(50, 20).collect(Broadhead.CPU);

        assertThat(some.filter(col("x").isNotNull()).column("x").toList())
                .isEqualTo(Collections.nCopies(20, "w".repeat(100)));
        assertThat(Poses.sent(gpu)).isBetween(20 * 116L, 20 * 116 + CHATTER);
    }

    @Test
    void theLeastRecentlyUsedColumnIsEvicted() {
        System.setProperty("broadhead.gpu.resident", Long.toString(2 * BYTES));
        Gpu gpu = Poses.open("discrete");
        Series a = numbers(0);
        Series b = numbers(1);
        Series c = numbers(2);

        assertThat(Stream.of(a, b, a, c, a, b).map(series -> sent(gpu, () -> read(series))))
                .containsExactly(BYTES, BYTES, 0L, BYTES, 0L, BYTES);
        assertThat(Stream.of(a, b, c).map(series -> column(series).isOn(Target.METAL)))
                .containsExactly(true, true, false);
        assertThat(gpu.usedBytes()).isEqualTo(2 * BYTES);
    }

    @Test
    void aBudgetThatIsNoNumberIsRefused() {
        System.setProperty("broadhead.gpu.resident", "plenty");

        assertThatThrownBy(() -> Poses.open("discrete"))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("broadhead.gpu.resident is \"plenty\", and must be a number of bytes");
    }

    @Test
    void resultsAreFetchedWhenAQueryNeedsTheirRoom() {
        System.setProperty("broadhead.gpu.resident", Long.toString(Integer.MAX_VALUE));
        Poses.open("discrete memory=" + 5 * BYTES);
        Series x = numbers(0);

        List<Series> results = IntStream.range(0, 8).mapToObj(i -> x.add(i + 1)).toList();

        assertThat(column(results.getFirst()).isOn(Target.METAL)).isFalse();
        assertThat(column(results.getLast()).isOnlyOnDevice()).isTrue();
        for (int i = 0; i < results.size(); i++) {
            assertThat(results.get(i).toLongArray()).isEqualTo(from(i + 1));
        }
    }

    @Test
    void unreachableColumnsAreFreed() throws InterruptedException {
        Gpu gpu = Poses.open("discrete");
        Series[] held = {numbers(0), null};
        held[1] = held[0].add(1);
        assertThat(gpu.usedBytes()).isGreaterThanOrEqualTo(2 * BYTES);

        Arrays.fill(held, null);
        for (int tries = 0; tries < 100 && gpu.usedBytes() > 0; tries++) {
            System.gc();
            Thread.sleep(20);
        }

        assertThat(gpu.usedBytes()).isZero();
    }

    @Test
    void manyThreadsFetchAResultOnce() {
        Gpu gpu = Poses.open("discrete");
        Series result = numbers(0).add(1);
        long fetched = gpu.traffic().fetched();

        assertThat(together(_ -> result.toLongArray()))
                .allSatisfy(values -> assertThat(values).isEqualTo(from(1)));
        assertThat(gpu.traffic().fetched() - fetched).isEqualTo(BYTES);
    }

    @Test
    void threadsEvictEachOthersResultsSafely() {
        System.setProperty("broadhead.gpu.resident", Long.toString(3 * BYTES));
        Poses.open("discrete");
        Series shared = numbers(0).add(1);

        List<long[]> results = together(thread -> {
            Series x = shared;
            for (int i = 0; i < 10; i++) {
                x = x.add(thread + 1);
            }
            return x.toLongArray();
        });

        for (int thread = 0; thread < results.size(); thread++) {
            assertThat(results.get(thread)).isEqualTo(from(1 + 10 * (thread + 1)));
        }
    }

    private static <T> List<T> together(IntFunction<T> task) {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Phaser start = new Phaser(4);
            List<CompletableFuture<T>> running = IntStream.range(0, 4)
                    .mapToObj(thread -> CompletableFuture.supplyAsync(
                            () -> {
                                start.arriveAndAwaitAdvance();
                                return task.apply(thread);
                            },
                            threads))
                    .toList();
            return running.stream().map(CompletableFuture::join).toList();
        }
    }

    @Test
    void aResultThatCannotBeFetchedRaisesAndIsNotEvicted() {
        System.setProperty("broadhead.gpu.resident", Long.toString(5 * BYTES / 2));
        Gpu gpu = Poses.open("discrete");
        Series result = numbers(0).add(1);

        System.setProperty("broadhead.emulator.fail", "read:1+");
        assertThatThrownBy(result::toLongArray)
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("its query must be run again")
                .hasMessageContaining("did not read a buffer");
        for (int i = 0; i < 3; i++) {
            try (MemoryBudget memory = MemoryBudget.byDefault();
                    Work work = gpu.begin(Context.alone(memory))) {
                DeviceColumn.of(work, column(numbers(i))).stored();
                work.run();
            }
        }
        System.clearProperty("broadhead.emulator.fail");

        assertThat(column(result).isOnlyOnDevice()).isTrue();
        assertThat(result.toLongArray()).isEqualTo(from(1));
    }

    @Test
    void anInterruptDoesNotStopAResultFromBeingRead() {
        Poses.open("discrete");
        Series result = numbers(0).add(1);

        Thread.currentThread().interrupt();
        Object first = column(result).get(0);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(first).isEqualTo(1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "discrete"})
    void columnsOfEveryTypeServeTheNextQuery(String pose) {
        Poses.open(pose);
        for (int seed = 0; seed < 8; seed++) {
            Dice dice = new Dice(new Random(seed));
            System.setProperty("broadhead.device", "cpu");
            DataFrame frame = Loads.ofEveryType(seed % 2 == 0 ? 1500 : 9000, 6, dice);
            DataFrame left = Parity.wholly(Loads.some(frame, 1400));

            Agreement.assertSameRows(
                    Outcome.Done.of(Parity.wholly(Loads.some(left, 1100))),
                    Outcome.Done.of(Loads.some(frame, 1100).collect(Broadhead.CPU)));
        }
    }
}
