// The running products of floats. The exponent is kept apart, so that no part of a product can leave the range.
//
// A product in row order never recovers once it has overflowed or lost digits to underflow, so one that would fails.
#include "terms.h"
#include "window/numbers.h"

struct Fold {
    Numbers values;
};

typedef Split State;
static_assert(sizeof(State) == 16, "Folds.java has the size");

FUNCTION State empty_state() { return split(two_to(0), 0); }

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    Cell value = number_at(fold.values, position);
    return value.valid ? split(real_of(value), 0) : empty_state();
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) { return product_of(a, b); }

FUNCTION Cell result_of(GLOBAL const Fold&, State state, uint, GLOBAL atomic_word* failed) {
    if (!soft_is_regular(bits_of(state.significand))) {
        return cell_of(true, state.significand);
    }
    bool in_range = state.exponent >= -1022 && state.exponent < 1023;
    fail_if(failed, !in_range);
    return cell_of(true, state.significand * two_to(in_range ? (int)state.exponent : 0));
}

#include "window/fold.h"
