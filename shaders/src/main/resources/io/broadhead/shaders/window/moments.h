// The variance, skew and kurtosis of floats.
#include "statistics/moments.h"
#include "window/numbers.h"

struct Fold {
    Numbers values;
    ulong shape;  // Shape.java passes it and the next two.
    long spent;   // The degrees of freedom that it takes.
    ulong fisher;
};

typedef Moments State;
static_assert(sizeof(State) == 48, "Folds.java has the size");

FUNCTION State empty_state() { return moments_of(null_cell()); }

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) { return moments_of(number_at(fold.values, position)); }

FUNCTION State joined(GLOBAL const Fold& fold, State a, State b) { return joined(a, b, fold.shape >= SHAPE_SKEW); }

FUNCTION Cell result_of(GLOBAL const Fold& fold, State state, uint, GLOBAL atomic_word* failed) {
    return shape_of(state, (Shape)fold.shape, fold.spent, fold.fisher != 0, failed);
}

#include "window/fold.h"
