// Filters and folds all the rows of a table in one pass, with no atomics. Each threadgroup makes a partial state of a
// tile of the rows, and one threadgroup then folds the partials. The order of the joins depends only on the sizes.
#include "group/passes.h"

// A thread tests several rows before it folds any, so that their loads are in flight together.
#define ROWS_AT_ONCE 4U

// The threads hand their states on through room for so many.
#define HANDED_STATES 32U

template <typename S>
FUNCTION S fold_rows(GLOBAL const Pass& pass, uint first, uint end) {
    S total = {};
    for (; first < end; first += ROWS_AT_ONCE * GROUP_SIZE) {
        uint passed = 0;
        for (uint i = 0; i < ROWS_AT_ONCE; i++) {
            uint row = first + i * GROUP_SIZE;
            passed |= passes(pass.inputs, row < end ? row : first) && row < end ? 1U << i : 0U;
        }
        for (uint i = 0; i < ROWS_AT_ONCE; i++) {
            if (((passed >> i) & 1U) != 0) {
                total = merged(pass.inputs, total, states_of<S>(pass, first + i * GROUP_SIZE, 0));
            }
        }
    }
    return total;
}

template <typename S>
FUNCTION S fold_partials(GLOBAL const Pass& pass, GLOBAL const S* partials, uint first, uint end) {
    S total = {};
    for (; first < end; first += GROUP_SIZE) {
        S partial = partials[first];
        total = merged(pass.inputs, total, partial);
    }
    return total;
}

// The first thread gets the join of all the threads' states.
template <typename S>
FUNCTION S fold_threads(GLOBAL const Pass& pass, S own, uint index, SHARED S* handed) {
    for (uint left = GROUP_SIZE; left > 1;) {
        uint leaving = left / 2 < HANDED_STATES ? left / 2 : HANDED_STATES;
        left -= leaving;
        if (index >= left && index < left + leaving) {
            handed[index - left] = own;
        }
        BARRIER();
        if (index < leaving) {
            S other = handed[index];
            own = merged(pass.inputs, own, other);
        }
        BARRIER();
    }
    return own;
}

// It folds tiles of `size` rows, or if there are partials, so many of them.
#define FOLD_KERNEL(name, S)                                                                                  \
    KERNEL(name, Pass pass; ulong size; GLOBAL const S* partials; GLOBAL S * totals;) {                       \
        SHARED_VARIABLE S handed[HANDED_STATES];                                                              \
        uint start = GROUP_INDEX * (uint)in.size;                                                             \
        uint end = (uint)java_min((long)(start + in.size), (long)count_of(in.pass.rows));                     \
        S own = in.partials == nullptr ? fold_rows<S>(in.pass, start + THREAD_INDEX, end)                     \
                                       : fold_partials<S>(in.pass, in.partials, THREAD_INDEX, (uint)in.size); \
        own = fold_threads<S>(in.pass, own, THREAD_INDEX, handed);                                            \
        if (THREAD_INDEX == 0) {                                                                              \
            in.totals[GROUP_INDEX] = own;                                                                     \
        }                                                                                                     \
    }

FOLD_KERNELS
