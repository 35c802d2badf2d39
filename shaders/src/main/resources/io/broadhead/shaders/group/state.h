// A state sums up some rows for an aggregate. Its bits are all zero while it has none, and two states join in either
// order. Formulas.java chooses them.
//
// A state that consists of 32-bit words can also be published: joined by atomics to one in memory of either kind.
#include "terms.h"

// Most states join without a look at any row.
template <typename State>
FUNCTION State merged(GLOBAL const Inputs&, State a, State b) {
    return joined(a, b);
}

// For a state of one word, which few rows change.
template <typename Words, typename State>
FUNCTION void publish(GLOBAL const Inputs& in, Words at, State state) {
    if (state.word == 0) {
        return;
    }
    State seen = {ATOMIC_LOAD(at)};
    for (;;) {
        uint both = merged(in, seen, state).word;
        if (both == seen.word || ATOMIC_COMPARE_EXCHANGE(at, &seen.word, both)) {
            return;
        }
    }
}

struct Tally {
    uint count;
};

FUNCTION Tally tally_if(bool counts) {
    Tally tally = {counts ? 1U : 0U};
    return tally;
}

FUNCTION Tally joined(Tally a, Tally b) {
    a.count += b.count;
    return a;
}

template <typename Words>
FUNCTION void publish(GLOBAL const Inputs&, Words at, Tally tally) {
    if (tally.count != 0) {
        ATOMIC_ADD(at, tally.count);
    }
}

// A column of results. `room` is where it keeps the bytes of decimals of 256 bits, if it makes any.
struct Result {
    NewColumn column;
    GLOBAL uchar* room;
};
