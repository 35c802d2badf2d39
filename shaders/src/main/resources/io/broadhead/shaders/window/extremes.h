// Picks the first of the least or greatest values. A NaN is picked only where there is nothing else.
#include "terms.h"
#include "window/numbers.h"

// The values fit one word.
struct Fold {
    Numbers values;
    ulong greatest;
};

struct State {
    long merit;
    uint position;
};
static_assert(sizeof(State) == 16, "Folds.java has the size");

FUNCTION State empty_state() {
    State state = {0, NO_ROW};
    return state;
}

FUNCTION State state_at(GLOBAL const Fold& fold, uint position) {
    Cell value = number_at(fold.values, position);
    ulong flips = (fold.greatest != 0 ? 0 : ~0UL) ^ (fold.values.kind == NUMBERS_UNSIGNED ? TOP_BIT : 0);
    ulong key = fold.values.kind == NUMBERS_FLOATS ? (ulong)Floats_orderKey_DJ(real_of(value), (long)(TOP_BIT ^ flips))
                                                   : value.low;
    State state = {(long)(key ^ flips), value.valid ? position : NO_ROW};
    return state;
}

FUNCTION State joined(GLOBAL const Fold&, State a, State b) {
    return a.position == NO_ROW || (b.position != NO_ROW && b.merit > a.merit) ? b : a;
}

FUNCTION Cell result_of(GLOBAL const Fold&, State state, uint, GLOBAL atomic_word*) {
    return cell_of(state.position != NO_ROW, (long)state.position);
}

#include "window/fold.h"
