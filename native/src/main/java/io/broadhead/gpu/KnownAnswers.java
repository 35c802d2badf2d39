package io.broadhead.gpu;

import io.broadhead.gpu.runtime.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/// What `self_check.h` must compute, by the JVM's own arithmetic.
final class KnownAnswers {
    static final int THREADS = 2 * Work.GROUP_SIZE;

    record Question(String name, ToLongFunction<Operands> answer) {}

    /// One thread's two words, which it also reads as Float64s, and by their low halves as Float32s.
    record Operands(int thread, long a, long b) {
        double x() {
            return Double.longBitsToDouble(a);
        }

        double y() {
            return Double.longBitsToDouble(b);
        }

        float p() {
            return Float.intBitsToFloat((int) a);
        }

        float q() {
            return Float.intBitsToFloat((int) b);
        }
    }

    static final List<Operands> OPERANDS = operands();

    static final List<Question> ARITHMETIC = List.of(
            new Question("a Float64 product and sum", in -> bits(in.x() * in.y() + in.x())),
            new Question("a Float64 quotient", in -> bits(in.x() / in.y())),
            new Question("a Float64 square root", in -> bits(Math.sqrt(in.x()))),
            new Question("a fused multiply-add", in -> bits(Math.fma(in.x(), in.y(), in.x()))),
            new Question("a rounded Float64", in -> bits(Math.rint(in.x() / in.y()))),
            new Question(
                    "a comparison of Float64s",
                    in -> (in.x() < in.y() ? 1 : 0) + (in.x() >= in.y() ? 2 : 0) + (in.x() == in.y() ? 4 : 0)),
            new Question("a Float32 product and sum", in -> bits(in.p() * in.q() + in.p())),
            new Question("a Float32 difference", in -> bits(in.p() - in.q())),
            new Question("a Float32 quotient", in -> bits(in.p() / in.q())),
            new Question("a widened Float32", in -> bits((double) in.p())),
            new Question("a product of narrowed Float64s", in -> bits((float) in.x() * (float) in.y())),
            new Question("an integer as a Float32", in -> bits((float) in.a)),
            new Question("a Float64 as an integer", in -> (long) (in.x() / in.y())),
            new Question("a 128-bit product", in -> Math.multiplyHigh(in.a, in.b)),
            new Question("a 64-bit quotient", in -> in.a / ((in.b >> 24) | 1)),
            new Question("an unsigned remainder", in -> Long.remainderUnsigned(in.a, (in.b >>> in.a) | 1)),
            new Question("a signed shift", in -> in.a >> in.b),
            new Question("a count of leading zeros", in -> Long.numberOfLeadingZeros(in.a >>> in.b)),
            new Question("a count of bits", in -> Long.bitCount(in.a)),
            new Question(
                    "an entry of a table",
                    in -> List.of(0x0123456789ABCDEFL, Long.MIN_VALUE, 1L, -1L << 32)
                            .get(Math.floorMod(in.a, 4))));

    static final List<Question> COOPERATION = List.of(
            new Question(
                    "a vote of 32 threads",
                    in -> sum(in, Integer.SIZE, lane -> (lane.a & 1) << (lane.thread % Integer.SIZE))),
            new Question(
                    "a sum over a threadgroup",
                    in -> sum(in, Work.GROUP_SIZE, other -> other.thread < in.thread ? other.a & 0xFF : 0)),
            new Question(
                    "a word passed among 32 threads",
                    in -> OPERANDS.get(in.thread ^ (Integer.SIZE - 1)).a & 0xFFFFFFFFL),
            new Question(
                    "a byte written before a barrier", in -> OPERANDS.get(in.thread ^ (Work.GROUP_SIZE - 1)).a & 0xFF),
            new Question(
                    "a count made in threadgroup memory",
                    in -> sum(in, Work.GROUP_SIZE, other -> (other.a & 3) == (in.a & 3) ? 1 : 0)));

    static final List<Question> ORDER = List.of(
            new Question(
                    "a byte written by an earlier dispatch", in -> OPERANDS.get(in.thread ^ Work.GROUP_SIZE).a & 0xFF),
            new Question("a count made by atomic adds", _ -> THREADS),
            new Question("a count made by compare-exchange", _ -> THREADS / 16),
            new Question("the sum of what was exchanged", _ -> THREADS * (THREADS - 1L) / 2),
            new Question("a null pointer", _ -> 1));

    private KnownAnswers() {}

    /// Every pair of the values that fast math gets wrong, and then pairs near one, of which every fourth is subnormal.
    private static List<Operands> operands() {
        double[] edges = {0.0, -0.0, 1, -2.5, Double.MIN_VALUE, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN};
        SplittableRandom random = new SplittableRandom(1);
        List<Operands> pairs = new ArrayList<>();
        for (double x : edges) {
            for (double y : edges) {
                pairs.add(new Operands(pairs.size(), bits(x), bits(y)));
            }
        }
        while (pairs.size() < THREADS) {
            LongSupplier word = pairs.size() % 4 == 0
                    ? () -> random.nextLong() & 0x800FFFFF807FFFFFL
                    : () -> (random.nextLong() & 0x803FFFFF81FFFFFFL) | 0x3FC000003E000000L;
            pairs.add(new Operands(pairs.size(), word.getAsLong(), word.getAsLong()));
        }
        return List.copyOf(pairs);
    }

    /// Over the run of `size` threads that holds this one.
    private static long sum(Operands own, int size, ToLongFunction<Operands> value) {
        int first = own.thread - own.thread % size;
        long sum = 0;
        for (int thread = first; thread < first + size; thread++) {
            sum += value.applyAsLong(OPERANDS.get(thread));
        }
        return sum;
    }

    private static long bits(double value) {
        return Double.doubleToLongBits(value);
    }

    private static long bits(float value) {
        return Integer.toUnsignedLong(Float.floatToIntBits(value));
    }
}
