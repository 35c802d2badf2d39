// The variance, skew and kurtosis of floats, by the merges of Chan and Pebay.
#include "statistics/centre.h"

enum Shape { SHAPE_VARIANCE, SHAPE_STDDEV, SHAPE_SKEW, SHAPE_KURTOSIS };

// The sums of the powers of the deviations.
struct Moments {
    uint count;
    bool has_nonfinite;
    Centre mean;
    f64 m2;
    f64 m3;
    f64 m4;
};

FUNCTION Moments moments_of(Cell value) {
    f64 zero = real_of(0U);
    f64 real = real_of(value);
    Moments moments = {value.valid ? 1U : 0U, !java_isFinite(real), centre_at(real), zero, zero, zero};
    return moments;
}

// The third and fourth powers are kept only if `higher`.
FUNCTION Moments joined(Moments a, Moments b, bool higher) {
    if (a.count == 0 || b.count == 0) {
        return a.count == 0 ? b : a;
    }
    f64 p = real_of(a.count);
    f64 q = real_of(b.count);
    f64 distance = distance_between(a.mean, b.mean);
    f64 share = distance / real_of(a.count + b.count);
    f64 cross = distance * (share * q * p);
    Moments both = a;
    both.count += b.count;
    both.has_nonfinite = a.has_nonfinite || b.has_nonfinite;
    both.mean.offset = a.mean.offset + share * q;
    both.m2 = a.m2 + b.m2 + cross;
    if (higher) {
        both.m3 = a.m3 + b.m3 + share * (cross * (p - q) + real_of(3U) * (p * b.m2 - q * a.m2));
        f64 squares = cross * (p * p - p * q + q * q) + real_of(6U) * (p * p * b.m2 + q * q * a.m2);
        both.m4 = a.m4 + b.m4 + share * (share * squares + real_of(4U) * (p * b.m3 - q * a.m3));
    }
    return both;
}

FUNCTION f64 skew_of(Moments sums, bool biased) {
    f64 n = real_of(sums.count);
    f64 skew = sums.m3 / sums.m2 / java_sqrt(sums.m2 / n);
    if (biased) {
        return skew;
    }
    return skew * java_sqrt(n * real_of(sums.count - 1)) / real_of(sums.count - 2);
}

FUNCTION f64 excess_kurtosis_of(Moments sums, bool biased) {
    f64 excess = sums.m4 / sums.m2 / (sums.m2 / real_of(sums.count)) - real_of(3U);
    if (biased) {
        return excess;
    }
    return (real_of(sums.count + 1) * excess + real_of(6U)) * real_of(sums.count - 1) /
           (real_of(sums.count - 2) * real_of(sums.count - 3));
}

// `spent` is the degrees of freedom that it takes, which for a biased skew or kurtosis is none. It fails at the ends of
// the range, where the result would depend on the order of the merges.
FUNCTION Cell shape_of(Moments sums, Shape shape, long spent, bool fisher, GLOBAL atomic_word* failed) {
    if (sums.count <= spent || sums.has_nonfinite) {
        return cell_of(sums.count > spent, not_a_number());
    }
    bool underflows = shape >= SHAPE_SKEW && sums.m2 > real_of(0U) && sums.m2 < two_to(-450);
    fail_if(failed, is_near_overflow(sums.m2) || is_near_overflow(sums.m4) || underflows);
    if (shape == SHAPE_SKEW) {
        return cell_of(true, skew_of(sums, spent == 0));
    }
    if (shape == SHAPE_KURTOSIS) {
        return cell_of(true, excess_kurtosis_of(sums, spent == 0) + real_of(fisher ? 0U : 3U));
    }
    f64 variance = sums.m2 / to_f64(sums.count - spent);
    return shape == SHAPE_STDDEV ? cell_of(true, java_sqrt(variance)) : cell_of(true, variance);
}
