// The sums and means of floats, with the error of each addition kept beside them.
//
// Whether finite values overflow depends on the order in which they are added, so a window where they could fails.
#include "terms.h"
#include "window/numbers.h"

// The values below 2^BULK_EXPONENT of all rows together stay below 2^1022.
#define BULK_EXPONENT 992

struct Fold {
    Numbers values;
    ulong mean;
};

struct State {
    f64 sum;
    f64 error;
    ulong bulk;  // A bound on the magnitudes of the other finite values, in units of 2^BULK_EXPONENT.
};
static_assert(sizeof(State) == 24, "Folds.java has the size");

FUNCTION State empty_state() {
    State state = {real_of(0U), real_of(0U), 0};
    return state;
}

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    State state = empty_state();
    state.sum = real_of(number_at(fold.values, position));
    if (java_isFinite(state.sum) && java_abs(state.sum) >= two_to(BULK_EXPONENT)) {
        state.bulk = (ulong)to_long(java_abs(state.sum) * two_to(-BULK_EXPONENT)) + 1;
    }
    return state;
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) {
    bool a_is_larger = soft_abs(bits_of(a.sum)) > soft_abs(bits_of(b.sum));
    f64 sum = a.sum + b.sum;
    f64 lost = (a_is_larger ? b.sum : a.sum) - (sum - (a_is_larger ? a.sum : b.sum));
    State state = {sum, a.error + b.error + lost, a.bulk + b.bulk};
    return state;
}

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint samples, GLOBAL atomic_word* failed) {
    fail_if(failed, samples > 1 && state.bulk > 1UL << (1023 - BULK_EXPONENT));
    if (java_isFinite(state.sum)) {
        state.sum = state.sum + state.error;
    }
    return fold.mean != 0 ? cell_of(true, state.sum / real_of(samples)) : cell_of(true, state.sum);
}

#include "window/fold.h"
