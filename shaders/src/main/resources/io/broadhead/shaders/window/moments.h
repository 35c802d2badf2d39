// The variance, skew and kurtosis of floats, by the merges of Chan and Pebay.
#include "window/centre.h"

// In the order of Folds.Shape.
enum Shape { SHAPE_VARIANCE, SHAPE_STDDEV, SHAPE_SKEW, SHAPE_KURTOSIS };

struct Fold {
    Numbers values;
    ulong shape;
    long spent;  // The degrees of freedom that it takes.
    ulong fisher;
};

// The sums of the powers of the deviations.
struct State {
    uint count;
    bool has_nonfinite;
    Centre mean;
    f64 m2;
    f64 m3;
    f64 m4;
};
static_assert(sizeof(State) == 48, "Folds.java has the size");

FUNCTION State state_of(Cell value) {
    f64 zero = real_of(0U);
    State state = {value.valid ? 1U : 0U, !java_isFinite(real_of(value)), centre_at(real_of(value)), zero, zero, zero};
    return state;
}

FUNCTION State empty_state() { return state_of(null_cell()); }

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) { return state_of(number_at(fold.values, position)); }

FUNCTION State joined(GLOBAL const Fold& fold, State a, State b) {
    if (a.count == 0 || b.count == 0) {
        return a.count == 0 ? b : a;
    }
    f64 p = real_of(a.count);
    f64 q = real_of(b.count);
    f64 distance = distance_between(a.mean, b.mean);
    f64 share = distance / real_of(a.count + b.count);
    f64 cross = distance * (share * q * p);
    State state = a;
    state.count += b.count;
    state.has_nonfinite = a.has_nonfinite || b.has_nonfinite;
    state.mean.offset = a.mean.offset + share * q;
    state.m2 = a.m2 + b.m2 + cross;
    if (fold.shape >= SHAPE_SKEW) {
        state.m3 = a.m3 + b.m3 + share * (cross * (p - q) + real_of(3U) * (p * b.m2 - q * a.m2));
        f64 squares = cross * (p * p - p * q + q * q) + real_of(6U) * (p * p * b.m2 + q * q * a.m2);
        state.m4 = a.m4 + b.m4 + share * (share * squares + real_of(4U) * (p * b.m3 - q * a.m3));
    }
    return state;
}

FUNCTION f64 shape_of(GLOBAL const Fold& fold, State state) {
    f64 n = real_of(state.count);
    bool biased = fold.spent == 0;
    if (fold.shape == SHAPE_SKEW) {
        f64 skew = state.m3 / state.m2 / java_sqrt(state.m2 / n);
        if (!biased) {
            skew = skew * java_sqrt(n * real_of(state.count - 1)) / real_of(state.count - 2);
        }
        return skew;
    }
    if (fold.shape == SHAPE_KURTOSIS) {
        f64 excess = state.m4 / state.m2 / (state.m2 / n) - real_of(3U);
        if (!biased) {
            excess = (real_of(state.count + 1) * excess + real_of(6U)) * real_of(state.count - 1) /
                     (real_of(state.count - 2) * real_of(state.count - 3));
        }
        return excess + real_of(fold.fisher != 0 ? 0U : 3U);
    }
    f64 variance = state.m2 / (n - to_f64(fold.spent));
    if (fold.shape == SHAPE_STDDEV) {
        return java_sqrt(variance);
    }
    return variance;
}

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint samples, GLOBAL atomic_word* failed) {
    if (samples <= fold.spent || state.has_nonfinite) {
        return cell_of(samples > fold.spent, not_a_number());
    }
    bool underflows = fold.shape >= SHAPE_SKEW && state.m2 > real_of(0U) && state.m2 < two_to(-450);
    fail_if(failed, is_near_overflow(state.m2) || is_near_overflow(state.m4) || underflows);
    return cell_of(true, shape_of(fold, state));
}

#include "window/fold.h"
