// The running products of integers.
#include "terms.h"
#include "window/numbers.h"

struct Fold {
    Numbers values;
    ulong checked;
};

// Both wrap. Up to the first product that overflows they are exact, so that one shows when they are multiplied.
struct State {
    long others;
    long last;
};
static_assert(sizeof(State) == 16, "Folds.java has the size");

FUNCTION State empty_state() {
    State state = {1, 1};
    return state;
}

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    Cell value = number_at(fold.values, position);
    State state = {1, value.valid ? (long)value.low : 1};
    return state;
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) {
    State state = {java_multiply(java_multiply(a.others, a.last), b.others), b.last};
    return state;
}

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint, GLOBAL atomic_word* failed) {
    bool overflows = fold.values.kind == NUMBERS_SIGNED
                         ? Integers_multiplyOverflows_JJ(state.others, state.last)
                         : Integers_multiplyOverflowsUnsigned_JJ(state.others, state.last);
    fail_if(failed, overflows && fold.checked != 0);
    return cell_of(true, java_multiply(state.others, state.last));
}

#include "window/fold.h"
