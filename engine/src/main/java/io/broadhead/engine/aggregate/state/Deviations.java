package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import org.jspecify.annotations.Nullable;

/// The sum of how far some f64 values lie above an origin, and the sum of the squares of that.
///
/// They give the variance in one pass with no division, and keep its digits if the origin lies near the mean.
record Deviations(double origin, double total, double squares) {
    /// The squares about the origin may be this many times those about the mean, which costs four bits.
    private static final int MOST_CANCELLED = 16;

    /// Of the values that are not null.
    static Deviations of(Vec values, int count, double origin) {
        long[] words = values.longs();
        byte[] valid = values.validity();
        double total = count % 2 == 0 ? 0 : at(words, valid, count - 1, origin);
        double squares = total * total;
        for (int row = 0; row < count - 1; row += 2) {
            double a = at(words, valid, row, origin);
            double b = at(words, valid, row + 1, origin);
            total += a + b;
            squares += a * a + b * b;
        }
        return new Deviations(origin, total, squares);
    }

    /// A null holds zero, so measuring it from zero leaves it out without a branch.
    private static double at(long[] words, byte @Nullable [] valid, int row, double origin) {
        return States.real(words, row) - (valid == null ? origin : origin * valid[row]);
    }

    Deviations withoutZeros(int zeros) {
        return new Deviations(origin, total + zeros * origin, squares - zeros * origin * origin);
    }

    /// The squares about the mean, given how many values there are.
    double aboutMean(int count) {
        return squares - total * (total / count);
    }

    /// Whether squares about the mean that follow from these by subtraction have kept their digits.
    boolean supports(double aboutMean) {
        return Double.isFinite(squares) && aboutMean >= squares / MOST_CANCELLED;
    }
}
