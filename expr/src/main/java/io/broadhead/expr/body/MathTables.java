package io.broadhead.expr.body;

import java.math.BigInteger;

/// Values of the transcendental functions at evenly spaced points, from which a short series reaches any other. They
/// are computed on first use, in fixed point.
///
/// A *head* and a *tail* are two floats whose sum has more digits than one holds.
@CpuOnly("the translator copies its finished tables")
final class MathTables {
    static final int POWER_BITS = 7;
    static final int POWERS = 1 << POWER_BITS;
    static final int LOGARITHM_BITS = 8;
    static final int LOGARITHMS = 1 << LOGARITHM_BITS;
    static final int SLOPES = 32;
    static final int TENS = 309;

    /// The steps in a right angle.
    static final int QUARTER_TURN = 64;

    /// The bits of the least significand, which is near `sqrt(1/2)` and puts 1 in the middle of its bucket.
    static final long LEAST_SIGNIFICAND = 0x3FE6_A800_0000_0000L;

    /// The bits of `2^(i / POWERS)`.
    static final long[] POWER = new long[POWERS];

    /// What that lacks, as a share of it.
    static final double[] POWER_TAIL = new double[POWERS];

    /// For each bucket of significands, their rough reciprocal. It has so few bits that its product with one of them,
    /// less 1, is a float.
    static final double[] RECIPROCAL = new double[LOGARITHMS];

    /// The logarithm of that, negated. It is a multiple of 2^-42, so its sum with a multiple of the head of `ln 2` is
    /// exact.
    static final double[] LOGARITHM = new double[LOGARITHMS];

    static final double[] LOGARITHM_TAIL = new double[LOGARITHMS];

    /// At `4 i + octant`, the angle of the slope `i / SLOPES` in each of the first four octants, where slopes are
    /// taken from the nearest axis.
    static final double[] ANGLE = new double[4 * (SLOPES + 1)];

    static final double[] ANGLE_TAIL = new double[ANGLE.length];

    /// The sine at each step of a whole turn.
    static final double[] SINE = new double[4 * QUARTER_TURN];

    static final double[] SINE_TAIL = new double[SINE.length];

    /// The nearest float to each finite power of ten.
    static final double[] TEN = new double[TENS];

    /// The words of `2 / pi`, from its whole part down.
    static final long[] TWO_OVER_PI = {
        0,
        0xA2F9836E4E441529L,
        0xFC2757D1F534DDC0L,
        0xDB6295993C439041L,
        0xFE5163ABDEBBC561L,
        0xB7246E3A424DD2E0L,
        0x06492EEA09D1921CL,
        0xFE1DEB1CB129A73EL,
        0xE88235F52EBB4484L,
        0xE99C7026B45F7E41L,
        0x3991D639835339F4L,
        0x9C845F8BBDF9283BL,
        0x1FF897FFDE05980FL,
        0xEF2F118B5A0A6D1FL,
        0x6D367ECF27CB09B7L,
        0x4F463F669E5FEA2DL,
        0x7527BAC7EBE5F17BL,
        0x3D0739F78A5292EAL,
        0x6BFB5FB11F8D5D08L,
        0x56033046FC7B6BABL
    };

    private static final int POINT = 100;
    private static final BigInteger ONE = BigInteger.ONE.shiftLeft(POINT);

    static {
        fillPowers();
        fillLogarithms();
        fillAngles();
        fillSines();
        fillTens();
    }

    private MathTables() {}

    private static void fillPowers() {
        BigInteger step = ONE.shiftLeft(1);
        for (int i = 0; i < POWER_BITS; i++) {
            step = step.shiftLeft(POINT).sqrt();
        }
        BigInteger power = ONE;
        for (int i = 0; i < POWERS; i++) {
            double head = real(power);
            POWER[i] = Double.doubleToRawLongBits(head);
            POWER_TAIL[i] = tail(power, head) / head;
            power = power.multiply(step).shiftRight(POINT);
        }
    }

    /// The reciprocals are in 512ths, and fall from one bucket to the next. So each logarithm is a short step from the
    /// one before.
    private static void fillLogarithms() {
        long previous = 512;
        BigInteger logarithm = BigInteger.ZERO;
        for (int i = 0; i < LOGARITHMS; i++) {
            double middle = Double.longBitsToDouble(LEAST_SIGNIFICAND + ((2L * i + 1) << (51 - LOGARITHM_BITS)));
            long reciprocal = middle < 1 ? 2 * Math.round(256 / middle) : Math.round(512 / middle);
            logarithm = reciprocal == 512
                    ? BigInteger.ZERO
                    : logarithm.add(arcTangent(previous - reciprocal, previous + reciprocal, true)
                            .shiftLeft(1));
            previous = reciprocal;
            RECIPROCAL[i] = reciprocal / 512.0;
            LOGARITHM[i] = Math.rint(real(logarithm) * 0x1p42) * 0x1p-42;
            LOGARITHM_TAIL[i] = tail(logarithm, LOGARITHM[i]);
        }
    }

    private static void fillAngles() {
        BigInteger quarterTurn =
                arcTangent(1, 2, false).add(arcTangent(1, 3, false)).shiftLeft(1);
        BigInteger angle = BigInteger.ZERO;
        for (int i = 0; i <= SLOPES; i++) {
            BigInteger[] octants = {
                angle,
                quarterTurn.subtract(angle),
                quarterTurn.add(angle),
                quarterTurn.shiftLeft(1).subtract(angle)
            };
            for (int octant = 0; octant < 4; octant++) {
                ANGLE[4 * i + octant] = real(octants[octant]);
                ANGLE_TAIL[4 * i + octant] = tail(octants[octant], ANGLE[4 * i + octant]);
            }
            angle = angle.add(arcTangent(SLOPES, SLOPES * SLOPES + i * (i + 1L), false));
        }
    }

    /// Halving a right angle gives a step's cosine. Then each sine follows from the two before it.
    private static void fillSines() {
        BigInteger cosine = BigInteger.ZERO;
        for (int steps = QUARTER_TURN; steps > 1; steps /= 2) {
            cosine = ONE.add(cosine).shiftLeft(POINT - 1).sqrt();
        }
        BigInteger sine = ONE;
        BigInteger next = cosine;
        for (int i = QUARTER_TURN; i > 0; i--) {
            for (int step : new int[] {i, 2 * QUARTER_TURN - i}) {
                SINE[step] = real(sine);
                SINE_TAIL[step] = tail(sine, SINE[step]);
                SINE[2 * QUARTER_TURN + step] = -SINE[step];
                SINE_TAIL[2 * QUARTER_TURN + step] = -SINE_TAIL[step];
            }
            BigInteger after = next.multiply(cosine).shiftRight(POINT - 1).subtract(sine);
            sine = next;
            next = after;
        }
    }

    private static void fillTens() {
        BigInteger power = BigInteger.ONE;
        for (int i = 0; i < TENS; i++) {
            TEN[i] = power.doubleValue();
            power = power.multiply(BigInteger.TEN);
        }
    }

    /// The series of `atan` or `atanh` at a small fraction.
    private static BigInteger arcTangent(long top, long bottom, boolean hyperbolic) {
        BigInteger power = ONE.multiply(BigInteger.valueOf(top)).divide(BigInteger.valueOf(bottom));
        BigInteger ratioTop = BigInteger.valueOf(hyperbolic ? top * top : -top * top);
        BigInteger ratioBottom = BigInteger.valueOf(bottom * bottom);
        BigInteger sum = BigInteger.ZERO;
        for (long odd = 1; power.signum() != 0; odd += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(odd)));
            power = power.multiply(ratioTop).divide(ratioBottom);
        }
        return sum;
    }

    private static double real(BigInteger fixed) {
        return Math.scalb(fixed.doubleValue(), -POINT);
    }

    /// Every head is a multiple of 2^-60.
    private static double tail(BigInteger fixed, double head) {
        return real(fixed.subtract(BigInteger.valueOf((long) (head * 0x1p60)).shiftLeft(POINT - 60)));
    }
}
