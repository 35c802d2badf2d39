package io.broadhead.engine.simd;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/// Runs each loop as its scalar twin until the vector one is faster.
///
/// Vector API code is many times slower than scalar code until C2 has compiled it. So once a loop has seen enough
/// rows to matter, a background thread exercises the vector form on made-up rows, and swaps it in when it
/// wins a race.
final class WarmingLoops implements Simd {
    static final Simd INSTANCE = new WarmingLoops();

    private static final int CALLS_BEFORE_WARMING = 256;
    private static final int ROUNDS = 200;
    private static final int CALLS_PER_ROUND = 400;
    private static final int RACE_ROWS = 2048;
    private static final int RANGE = 100;

    /// One call of a loop on `count` rows from 1 up to [#RANGE], of which those up to `high` are to be
    /// selected.
    private interface Exercise {
        double run(Simd loops, Sample sample, int count, int high);
    }

    private record Sample(byte[] bytes, int[] ints, long[] longs, long[] floats, long[] bitmap, int[] rows) {
        static Sample make() {
            int[] ints = new Random(1).ints(RACE_ROWS, 1, RANGE).toArray();
            byte[] bytes = new byte[RACE_ROWS * Long.SIZE];
            new Random(1).nextBytes(bytes);
            return new Sample(
                    bytes,
                    ints,
                    Arrays.stream(ints).asLongStream().toArray(),
                    Arrays.stream(ints).mapToLong(Double::doubleToRawLongBits).toArray(),
                    new long[RACE_ROWS],
                    new int[RACE_ROWS]);
        }
    }

    private final Choice ints = new Choice((loops, s, count, high) -> {
        loops.markInts(s.ints, count, 1, high, s.bitmap);
        return (double) s.bitmap[0];
    });
    private final Choice longs = new Choice((loops, s, count, high) -> {
        loops.markLongs(s.longs, count, 1, high, s.bitmap);
        return (double) s.bitmap[0];
    });
    private final Choice floats = new Choice((loops, s, count, high) -> {
        loops.markFloats(s.floats, count, 1, high, s.bitmap);
        return (double) s.bitmap[0];
    });
    private final Choice bytes = new Choice((loops, s, count, high) -> {
        loops.markBytes(s.bytes, 0, count, (byte) 1, (byte) high, s.bitmap);
        return (double) s.bitmap[0];
    });
    private final Choice lines = new Choice((loops, s, count, high) -> {
        loops.markLines(s.bytes, 0, count / 2, (byte) 1, (byte) high, s.bitmap);
        return (double) s.bitmap[0];
    });
    private final Choice expand = new Choice((loops, s, count, high) -> {
        long[] bitmap = new long[Math.ceilDiv(count, Long.SIZE)];
        Arrays.fill(bitmap, 0, count / Long.SIZE, high == RANGE ? -1 : (1L << (high * Long.SIZE / RANGE)) - 1);
        return loops.expand(bitmap, count, s.rows);
    });
    private final Choice sum = new Choice((loops, s, count, _) -> (double) loops.sum(s.longs, 0, count));
    private final Choice tops = new Choice((loops, s, count, _) -> (double) loops.sumTopHalves(s.longs, 0, count));
    private final Choice floatSum = new Choice((loops, s, count, _) -> loops.sumFloats(s.floats, 0, count));
    private final Choice max = new Choice((loops, s, count, _) -> (double) loops.max(s.longs, 0, count));

    private WarmingLoops() {}

    /// Calls loops through reflection that the JIT cannot see through. It would otherwise inline their vector code into
    /// each caller, and one such compile holds up a new query's kernels for a tenth of a second.
    private static Simd outOfLine(Simd loops) {
        Map<String, Method> methods =
                Arrays.stream(Simd.class.getMethods()).collect(Collectors.toMap(Method::getName, method -> method));
        return (Simd) Proxy.newProxyInstance(
                Simd.class.getClassLoader(),
                new Class<?>[] {Simd.class},
                (_, method, arguments) ->
                        requireNonNull(methods.get(method.getName())).invoke(loops, arguments));
    }

    private static final class Choice {
        private final Exercise exercise;
        private final AtomicInteger calls = new AtomicInteger();
        private volatile Simd loops = new ScalarLoops();

        /// Takes every result, so that the JIT cannot drop the work.
        @SuppressWarnings("unused")
        private volatile double result;

        Choice(Exercise exercise) {
            this.exercise = exercise;
        }

        Simd get(int rows) {
            if (rows >= Long.SIZE
                    && calls.get() < CALLS_BEFORE_WARMING
                    && calls.incrementAndGet() == CALLS_BEFORE_WARMING) {
                Thread.ofPlatform()
                        .daemon()
                        .inheritInheritableThreadLocals(false)
                        .name("broadhead-warm-up")
                        .start(this::warm);
            }
            return loops;
        }

        private void warm() {
            Simd vector = outOfLine(VectorLoops.create());
            Sample sample = Sample.make();
            for (int round = 0; round < ROUNDS; round++) {
                // Every length and selectivity, since a branch that is never taken is left out of the compiled code.
                for (int call = 0; call < CALLS_PER_ROUND; call++) {
                    result = exercise.run(vector, sample, call % 150, 1 + call % RANGE);
                }
                if (bestTime(vector, sample) < bestTime(loops, sample)) {
                    loops = vector;
                    return;
                }
                LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            }
        }

        private long bestTime(Simd candidate, Sample sample) {
            long best = Long.MAX_VALUE;
            for (int attempt = 0; attempt < 3; attempt++) {
                long start = System.nanoTime();
                result = exercise.run(candidate, sample, RACE_ROWS, RANGE / 2);
                best = Math.min(best, System.nanoTime() - start);
            }
            return best;
        }
    }

    @Override
    public void markInts(int[] values, int count, int low, int high, long[] bitmap) {
        ints.get(count).markInts(values, count, low, high, bitmap);
    }

    @Override
    public void markLongs(long[] values, int count, long low, long high, long[] bitmap) {
        longs.get(count).markLongs(values, count, low, high, bitmap);
    }

    @Override
    public void markFloats(long[] values, int count, double low, double high, long[] bitmap) {
        floats.get(count).markFloats(values, count, low, high, bitmap);
    }

    @Override
    public void markBytes(byte[] text, int from, int to, byte one, byte other, long[] bitmap) {
        bytes.get(to - from).markBytes(text, from, to, one, other, bitmap);
    }

    @Override
    public void markLines(byte[] text, int from, int to, byte one, byte other, long[] bitmaps) {
        lines.get(to - from).markLines(text, from, to, one, other, bitmaps);
    }

    @Override
    public int expand(long[] bitmap, int count, int[] rows) {
        return expand.get(count).expand(bitmap, count, rows);
    }

    @Override
    public long sum(long[] values, int from, int to) {
        return sum.get(to - from).sum(values, from, to);
    }

    @Override
    public long sumTopHalves(long[] values, int from, int to) {
        return tops.get(to - from).sumTopHalves(values, from, to);
    }

    @Override
    public double sumFloats(long[] values, int from, int to) {
        return floatSum.get(to - from).sumFloats(values, from, to);
    }

    @Override
    public long max(long[] values, int from, int to) {
        return max.get(to - from).max(values, from, to);
    }
}
