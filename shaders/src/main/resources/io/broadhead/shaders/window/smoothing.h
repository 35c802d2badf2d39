// The exponentially weighted mean and variance of floats.
//
// Each value scales the weight of all before it by a decay, and adds a weight of its own. So does any run of values,
// which makes the recurrence associative.
#include "statistics/centre.h"
#include "window/marked.h"
#include "window/numbers.h"

// In the order of Smoothing.Weighting and Smoothing.Measure.
enum Weighting { WEIGHTING_ADJUSTED, WEIGHTING_RECURSIVE, WEIGHTING_TIMED };
enum Measure { MEASURE_MEAN, MEASURE_VARIANCE, MEASURE_STDDEV };

struct Fold {
    Numbers values;
    Numbers times;
    Runs partitions;
    Marked present;
    ulong weighting;
    f64 rate;  // Alpha, or the logarithm of a tick's decay.
    ulong ignores_nulls;
    ulong measure;
    ulong biased;
};

struct State {
    f64 decay;
    f64 weight;
    f64 mean;
    f64 variance;
    f64 pairs;      // The share of the squared weight that pairs of different values have.
    f64 nonfinite;  // The sum of the infinities and NaNs, which are kept out of the mean since they do not fade.
    bool forgets;   // Whether some decay is so steep that rounding may drop what came before it, even an infinity.
};
static_assert(sizeof(State) == 56, "Smoothing.java has the size");

FUNCTION State empty_state() {
    f64 zero = real_of(0U);
    State state = {real_of(1U), zero, zero, zero, zero, zero, false};
    return state;
}

FUNCTION f64 raised(f64 base, uint exponent) {
    f64 power = real_of(1U);
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2 != 0) {
            power = power * base;
        }
        base = base * base;
    }
    return power;
}

// The decay and the weight of a value that follows the one at `previous`.
FUNCTION State step_from(GLOBAL const Fold& fold, uint previous, uint position) {
    State state = empty_state();
    f64 one = real_of(1U);
    if (fold.weighting == WEIGHTING_TIMED) {
        ulong ticks = number_at(fold.times, position).low - number_at(fold.times, previous).low;
        state.weight = java_negate(Exponentials_expm1_D(fold.rate * Wide_toDouble_JJ((long)ticks, 0L)));
        state.decay = one - state.weight;
    } else {
        f64 older = raised(one - fold.rate, fold.ignores_nulls != 0 ? 1 : position - previous);
        state.weight = one;
        state.decay = older;
        if (fold.weighting == WEIGHTING_RECURSIVE) {
            state.weight = fold.rate / (older + fold.rate);
            state.decay = older / (older + fold.rate);
        }
    }
    state.forgets = state.decay < two_to(-50);
    return state;
}

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    State state = empty_state();
    Cell value = number_at(fold.values, position);
    if (!value.valid) {
        return state;
    }
    uint earlier = marks_before(fold.present, position);
    if (earlier == marks_before(fold.present, run_around(fold.partitions, position).low)) {
        state.weight = real_of(1U);
    } else {
        state = step_from(fold, nth_mark(fold.present, earlier - 1), position);
    }
    if (java_isFinite(real_of(value))) {
        state.mean = real_of(value);
    } else if (state.weight > real_of(0U)) {
        state.nonfinite = real_of(value);
    }
    return state;
}

FUNCTION State joined(GLOBAL const Fold& fold, State a, State b) {
    if (b.weight == real_of(0U)) {
        return a;
    }
    f64 older = a.weight * b.decay;
    State state = b;
    state.decay = a.decay * b.decay;
    state.weight = older + b.weight;
    state.nonfinite = a.nonfinite + b.nonfinite;
    state.forgets = a.forgets || b.forgets;
    if (a.weight == real_of(0U)) {
        return state;
    }
    f64 rest = older / state.weight;
    f64 share = b.weight / state.weight;
    // From the heavier side, since a huge mean of little weight would otherwise cancel the other away.
    state.mean = rest < share ? Floats_between_DDD(b.mean, a.mean, rest) : Floats_between_DDD(a.mean, b.mean, share);
    if (fold.measure != MEASURE_MEAN) {
        f64 distance = b.mean - a.mean;
        state.variance = rest * (a.variance + share * distance * distance) + share * b.variance;
        state.pairs = rest * (rest * a.pairs + share + share) + share * share * b.pairs;
    }
    return state;
}

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint samples, GLOBAL atomic_word* failed) {
    bool finite = java_isFinite(state.nonfinite);
    fail_if(failed, !finite && state.forgets);
    if (fold.measure == MEASURE_MEAN) {
        return cell_of(true, finite ? state.mean : state.nonfinite);
    }
    fail_if(failed, is_near_overflow(state.variance) || is_near_overflow(state.mean * state.mean));
    // Where a long gap leaves the earlier values almost no weight, rounding decides whether there is a variance.
    fail_if(failed, fold.biased == 0 && samples > 1 && state.pairs < two_to(-900) && fold.rate < real_of(1U));
    f64 spread = state.variance;
    if (!finite) {
        spread = not_a_number();
    } else if (fold.biased == 0) {
        spread = spread / state.pairs;
    }
    if (fold.measure == MEASURE_STDDEV) {
        spread = java_sqrt(spread);
    }
    return cell_of(fold.biased != 0 || state.pairs > real_of(0U), spread);
}

#include "window/fold.h"
