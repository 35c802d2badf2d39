// The covariance and correlation of two columns of floats, which are null at the same positions.
#include "statistics/comoments.h"
#include "window/numbers.h"

struct Fold {
    Numbers x;
    Numbers y;
    ulong correlates;
    long spent;  // The degrees of freedom that it takes.
};

typedef Comoments State;
static_assert(sizeof(State) == 64, "Folds.java has the size");

FUNCTION State empty_state() { return comoments_of(null_cell(), null_cell()); }

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    return comoments_of(number_at(fold.x, position), number_at(fold.y, position));
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) { return joined(a, b); }

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint, GLOBAL atomic_word* failed) {
    return association_of(state, fold.correlates != 0, fold.spent, failed);
}

#include "window/fold.h"
