package io.broadhead.expr.body;

/// The standard normal distribution.
public final class Normal {
    private static final double LOG_ROOT_TWO_PI = 0.9189385332046728;

    /// From here out a tail is found by a continued fraction, since the series would lose it to cancellation.
    private static final double TAIL = 2.5;

    private static final int FRACTION_TERMS = 80;

    private Normal() {}

    /// The value below which a share `p` lies, for `p` strictly between 0 and 1.
    public static double quantile(double p) {
        double tail = Math.min(p, 1 - p);
        if (tail == 0.5) {
            return 0;
        }
        // Hastings' estimate is good to three places, and each of Halley's steps triples that.
        double t = Math.sqrt(-2 * Logarithms.ln(tail));
        double x =
                t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
        for (int step = 0; step < 2; step++) {
            double error = newtonStep(x, tail);
            x += error / (1 - x * error / 2);
        }
        return p < 0.5 ? -x : x;
    }

    /// By how much the share above `x` exceeds `tail`, over the density at `x`.
    private static double newtonStep(double x, double tail) {
        double density = Exponentials.exp(-x * x / 2 - LOG_ROOT_TWO_PI);
        if (x >= TAIL) {
            double fraction = x;
            for (int k = FRACTION_TERMS; k > 0; k--) {
                fraction = x + k / fraction;
            }
            return 1 / fraction - tail / density;
        }
        double sum = x;
        double term = x;
        for (int k = 3; Math.abs(term) > 0x1p-55 * Math.abs(sum); k += 2) {
            term *= x * x / k;
            sum += term;
        }
        return (0.5 - tail) / density - sum;
    }
}
