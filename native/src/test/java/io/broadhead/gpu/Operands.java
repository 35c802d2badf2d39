package io.broadhead.gpu;

import io.broadhead.expr.scalar.Lane;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/// The bits of numbers on which arithmetic goes wrong: every pairing of edge values, then biased random ones.
public final class Operands {
    private static final long[] DOUBLES = DoubleStream.of(
                    0,
                    0.49999999999999994,
                    0.5,
                    1,
                    1.5,
                    2,
                    2.5,
                    3,
                    Math.sqrt(2),
                    Math.E,
                    709.782712893384,
                    745.1332191019411,
                    0x1p-149,
                    0x1p-150,
                    0x1p-126,
                    0x1.ffffffp127,
                    0x1p31,
                    0x1p52,
                    0x1p53,
                    0x1p63,
                    0x1p64,
                    0x1p-537,
                    Double.MIN_NORMAL,
                    Double.MAX_VALUE,
                    Double.POSITIVE_INFINITY,
                    Double.NaN)
            .flatMap(x -> DoubleStream.of(x, Math.nextUp(x), Math.nextDown(x)))
            .mapToLong(Double::doubleToRawLongBits)
            .flatMap(bits -> LongStream.of(bits, bits ^ Long.MIN_VALUE))
            .distinct()
            .toArray();
    private static final long[] FLOATS = LongStream.of(
                    0,
                    1,
                    0x7FFFFF,
                    0x800000,
                    0x800001,
                    0x1000000,
                    0x3F000000,
                    0x3F800000,
                    0x3F800001,
                    0x4F000000,
                    0x7F7FFFFF,
                    0x7F800000,
                    0x7FC00000)
            .flatMap(bits -> LongStream.of(bits, bits | 0x80000000L))
            .toArray();
    private static final long[] INTEGERS = LongStream.of(
                    0, 3, 31, 64, 1 << 7, 1 << 15, 1 << 24, 1L << 31, 1L << 53, (1L << 60) + (1L << 36), 1L << 63)
            .flatMap(x -> LongStream.of(x, x + 1, x - 1, -x))
            .distinct()
            .toArray();

    private Operands() {}

    /// `count` tuples, one after another, with a word for each type.
    public static long[] tuples(List<Class<?>> types, int count) {
        SplittableRandom random = new SplittableRandom(7);
        long[] words = new long[count * types.size()];
        for (int tuple = 0, at = 0; tuple < count; tuple++) {
            long combination = tuple;
            for (int i = 0; i < types.size(); i++) {
                long[] edges = edges(types.get(i));
                words[at + i] = edges[(int) (combination % edges.length)];
                combination /= edges.length;
            }
            boolean pastEdges = combination > 0 || tuple >= count / 2;
            for (int i = 0; i < types.size(); i++, at++) {
                if (pastEdges) {
                    words[at] = random(types.get(i), random, i == 0 ? random.nextLong() : words[at - 1]);
                }
            }
        }
        return words;
    }

    /// A boxed value of a primitive type that has a [Lane].
    public static Object draw(Class<?> type, SplittableRandom random) {
        return Lane.of(type).fromBits(random(type, random, random.nextLong()));
    }

    private static long[] edges(Class<?> type) {
        return type == double.class ? DOUBLES : type == float.class ? FLOATS : INTEGERS;
    }

    /// Short fractions make ties, and a neighbour of the previous operand makes cancellation.
    private static long random(Class<?> type, SplittableRandom random, long previous) {
        long bits = random.nextLong();
        long[] edges = edges(type);
        int width = type == float.class ? Float.SIZE : Long.SIZE;
        return switch (random.nextInt(8)) {
            case 0 -> edges[random.nextInt(edges.length)];
            case 1 -> bits >> random.nextInt(Long.SIZE);
            case 2 -> bits << random.nextInt(width);
            case 3, 4 ->
                previous ^ (bits >>> (Long.SIZE - width + random.nextInt(6, width))) ^ ((bits & 1) << (width - 1));
            case 5, 6 ->
                type == double.class
                        ? Double.doubleToRawLongBits(Math.scalb(random.nextDouble(-1, 1), random.nextInt(-30, 30)))
                                & (-1L << random.nextInt(52))
                        : bits;
            default -> bits;
        };
    }
}
