package io.broadhead.expr.body;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/// The elementary functions to 45 digits, to measure floats against. Each inverse is one of Newton's steps from the
/// JDK's answer, which doubles its digits.
final class Precise {
    static final MathContext DIGITS = new MathContext(45);

    private static final MathContext MANY_DIGITS = new MathContext(400);
    private static final BigDecimal SMALL = new BigDecimal("0.01");

    /// By Machin's formula.
    private static final BigDecimal TURN = arcCotangent(5)
            .multiply(BigDecimal.valueOf(32))
            .subtract(arcCotangent(239).multiply(BigDecimal.valueOf(8)));

    private Precise() {}

    private static BigDecimal arcCotangent(int n) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int odd = 1; odd < 600; odd += 2) {
            BigDecimal divisor = BigDecimal.valueOf(n).pow(odd).multiply(BigDecimal.valueOf(odd % 4 == 1 ? odd : -odd));
            sum = sum.add(BigDecimal.ONE.divide(divisor, MANY_DIGITS), MANY_DIGITS);
        }
        return sum;
    }

    static BigDecimal over(BigDecimal a, BigDecimal b) {
        return a.divide(b, DIGITS);
    }

    static BigDecimal expm1(BigDecimal x) {
        if (x.abs().compareTo(SMALL) < 0) {
            return series(x, x, 1, 1);
        }
        BigDecimal half = expm1(over(x, BigDecimal.TWO));
        return half.multiply(half.add(BigDecimal.TWO), DIGITS);
    }

    static BigDecimal exp(BigDecimal x) {
        return x.signum() < 0 ? over(BigDecimal.ONE, exp(x.negate())) : expm1(x).add(BigDecimal.ONE, DIGITS);
    }

    static BigDecimal ln(BigDecimal x) {
        if (x.subtract(BigDecimal.ONE).abs().compareTo(SMALL) < 0) {
            BigDecimal excess = x.subtract(BigDecimal.ONE);
            BigDecimal guess = new BigDecimal(StrictMath.log1p(excess.doubleValue()));
            return guess.add(over(excess.subtract(expm1(guess)), x));
        }
        BigDecimal guess = new BigDecimal(StrictMath.log(x.doubleValue()));
        return guess.add(over(x, exp(guess)).subtract(BigDecimal.ONE));
    }

    static BigDecimal sin(BigDecimal x) {
        BigDecimal near = x.subtract(x.divide(TURN, 0, RoundingMode.HALF_EVEN).multiply(TURN), DIGITS);
        return series(near, near.multiply(near, DIGITS).negate(), 1, 2);
    }

    static BigDecimal cos(BigDecimal x) {
        return sin(x.add(TURN.divide(BigDecimal.valueOf(4))));
    }

    static BigDecimal atan2(BigDecimal y, BigDecimal x) {
        BigDecimal guess = new BigDecimal(StrictMath.atan2(y.doubleValue(), x.doubleValue()));
        BigDecimal sine = sin(guess);
        BigDecimal cosine = cos(guess);
        return guess.add(over(
                y.multiply(cosine).subtract(x.multiply(sine)),
                x.multiply(cosine).add(y.multiply(sine))));
    }

    static BigDecimal sqrt(BigDecimal x) {
        return x.sqrt(DIGITS);
    }

    /// The sum of terms, each the last one times `factor` over the next `stride` factors of a factorial.
    private static BigDecimal series(BigDecimal first, BigDecimal factor, long order, int stride) {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal least = first.abs().scaleByPowerOfTen(-DIGITS.getPrecision());
        long next = order + 1;
        for (BigDecimal term = first; term.abs().compareTo(least) > 0; next += stride) {
            sum = sum.add(term, DIGITS);
            term = over(term.multiply(factor), BigDecimal.valueOf(stride == 1 ? next : next * (next + 1)));
        }
        return sum;
    }
}
