// The running products of floats. The exponent is kept apart, so that no part of a product can leave the range.
//
// A product in row order never recovers once it has overflowed or lost digits to underflow, so one that would fails.
#include "terms.h"
#include "window/numbers.h"

struct Fold {
    Numbers values;
};

// The significand's magnitude is from 1 up to 2, unless it is a zero, an infinity or a NaN.
struct State {
    f64 significand;
    long exponent;
};
static_assert(sizeof(State) == 16, "Folds.java has the size");

FUNCTION State normalized(f64 value, long exponent) {
    State state = {value, exponent};
    if (soft_is_regular(bits_of(value))) {
        int lift = java_abs(value) < two_to(-1022) ? 64 : 0;
        ulong bits = bits_of(value * two_to(lift));
        state.significand = f64_of_bits((bits & ~F64_INFINITY) | bits_of(two_to(0)));
        state.exponent += (long)(soft_abs(bits) >> 52) - 1023 - lift;
    }
    return state;
}

FUNCTION State empty_state() { return normalized(two_to(0), 0); }

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    Cell value = number_at(fold.values, position);
    return value.valid ? normalized(real_of(value), 0) : empty_state();
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) {
    return normalized(a.significand * b.significand, a.exponent + b.exponent);
}

FUNCTION Cell result_of(GLOBAL const Fold&, State state, uint, GLOBAL atomic_word* failed) {
    if (!soft_is_regular(bits_of(state.significand))) {
        return cell_of(true, state.significand);
    }
    bool in_range = state.exponent >= -1022 && state.exponent < 1023;
    fail_if(failed, !in_range);
    return cell_of(true, state.significand * two_to(in_range ? (int)state.exponent : 0));
}

#include "window/fold.h"
