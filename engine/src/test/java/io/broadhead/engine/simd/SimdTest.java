package io.broadhead.engine.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SimdTest {
    private static final long[] EDGES = {
        0, 1, -1, 7, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE
    };
    private static final double[] FLOAT_EDGES = {
        0.0, -0.0, 1.5, -1.5, Double.NaN, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    private final Random random = new Random(7);

    static List<Simd> loops() {
        return List.of(new ScalarLoops(), VectorLoops.create(), WarmingLoops.INSTANCE);
    }

    private long edge() {
        return random.nextInt(4) == 0 ? random.nextLong() : EDGES[random.nextInt(EDGES.length)];
    }

    private double floatEdge() {
        return FLOAT_EDGES[random.nextInt(FLOAT_EDGES.length)];
    }

    private static void assertSelects(int count, ToIntFunction<int[]> select, IntPredicate expected) {
        int[] rows = new int[count];
        assertThat(Arrays.copyOf(rows, select.applyAsInt(rows)))
                .isEqualTo(IntStream.range(0, count).filter(expected).toArray());
    }

    @ParameterizedTest
    @MethodSource("loops")
    void selectsExactlyTheValuesInRangeAtEveryLength(Simd simd) {
        IntStream.rangeClosed(0, 200).forEach(count -> {
            long[] longs = LongStream.generate(this::edge).limit(count).toArray();
            long[] bounds = LongStream.generate(this::edge).limit(2).sorted().toArray();
            assertSelects(
                    count,
                    rows -> simd.selectLongs(longs, count, bounds[0], bounds[1], rows),
                    i -> longs[i] >= bounds[0] && longs[i] <= bounds[1]);

            int[] ints = IntStream.generate(() -> (int) edge()).limit(count).toArray();
            int[] limits =
                    IntStream.generate(() -> (int) edge()).limit(2).sorted().toArray();
            assertSelects(
                    count,
                    rows -> simd.selectInts(ints, count, limits[0], limits[1], rows),
                    i -> ints[i] >= limits[0] && ints[i] <= limits[1]);

            double[] floats =
                    DoubleStream.generate(this::floatEdge).limit(count).toArray();
            long[] bits =
                    Arrays.stream(floats).mapToLong(Double::doubleToRawLongBits).toArray();
            double[] ends = DoubleStream.generate(this::floatEdge)
                    .filter(end -> !Double.isNaN(end))
                    .limit(2)
                    .sorted()
                    .toArray();
            assertSelects(
                    count,
                    rows -> simd.selectFloats(bits, count, ends[0], ends[1], rows),
                    i -> floats[i] >= ends[0] && floats[i] <= ends[1]);
        });
    }

    @ParameterizedTest
    @MethodSource("loops")
    void reducesAnyPartOfAnArray(Simd simd) {
        long[] values = LongStream.generate(this::edge).limit(100).toArray();
        long[] wholeFloats =
                IntStream.range(0, 100).mapToLong(Double::doubleToRawLongBits).toArray();
        for (int from = 0; from < 5; from++) {
            for (int to = from; to <= values.length; to++) {
                assertThat(simd.sum(values, from, to))
                        .isEqualTo(Arrays.stream(values, from, to).sum());
                assertThat(simd.sumTopHalves(values, from, to))
                        .isEqualTo(Arrays.stream(values, from, to)
                                .map(value -> value >> 32)
                                .sum());
                assertThat(simd.max(values, from, to))
                        .isEqualTo(Arrays.stream(values, from, to).max().orElse(Long.MIN_VALUE));
                assertThat(simd.sumFloats(wholeFloats, from, to))
                        .isEqualTo(IntStream.range(from, to).sum());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("loops")
    void marksExactlyTheTwoBytesInTheWordsAskedFor(Simd simd) {
        byte[] bytes = new byte[40 * Long.SIZE];
        for (int one = Byte.MIN_VALUE; one <= Byte.MAX_VALUE; one++) {
            byte other = (byte) random.nextInt();
            BitSet expected = new BitSet();
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (random.nextInt(3) - 1 + (random.nextBoolean() ? one : other));
                expected.set(i, i >= Long.SIZE && i < 39 * Long.SIZE && (bytes[i] == one || bytes[i] == other));
            }
            long[] bitmap = new long[40];
            simd.markBytes(bytes, 1, 39, (byte) one, other, bitmap);
            assertThat(BitSet.valueOf(bitmap)).isEqualTo(expected);
        }
    }

    private interface LineMarker {
        void mark(byte[] bytes, int from, int to, byte one, byte other, long[] bitmaps);
    }

    @ParameterizedTest
    @MethodSource("loops")
    void marksLineBreaksInBothBitmaps(Simd simd) {
        assertMarksLines(simd::markLines);
    }

    @Test
    void linesAreMarkedAlikeByTheMethodsOfEveryMachine() {
        assertMarksLines(LineMarks::byTransposing);
        assertMarksLines(LineMarks::byMasks);
    }

    private void assertMarksLines(LineMarker marker) {
        byte[] bytes = new byte[10 * Long.SIZE];
        for (int one = Byte.MIN_VALUE; one <= Byte.MAX_VALUE; one += 3) {
            byte[] letters = {(byte) one, (byte) random.nextInt(), '\n', '\r', (byte) random.nextInt(), 0};
            long[] expected = new long[20];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = letters[random.nextInt(letters.length)];
                for (int which = 0; which < 2 && i >= Long.SIZE && i < 9 * Long.SIZE; which++) {
                    boolean marked = bytes[i] == letters[which] || bytes[i] == '\n' || bytes[i] == '\r';
                    expected[i / Long.SIZE * 2 + which] |= marked ? 1L << i : 0;
                }
            }
            long[] bitmaps = new long[20];
            marker.mark(bytes, 1, 9, letters[0], letters[1], bitmaps);
            assertThat(bitmaps).isEqualTo(expected);
        }
    }
}
