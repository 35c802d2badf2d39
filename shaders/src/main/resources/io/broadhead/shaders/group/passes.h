// What the ways of folding share. A fold takes one pass over the rows, which finds each group's `States`, or two if
// those depend on its `Leads`. Folding.java generates both structs, their `merged` and `publish`, and
//
//     void read_row(GLOBAL const Inputs& in, uint row, GLOBAL const Leads* leads, uint group, PRIVATE S& out)
//     void store_results(GLOBAL const Inputs& in, GLOBAL const Leads* leads, uint group, States states,
//                        GLOBAL const Result* out, Place place)
#include "hash/groups.h"

struct Pass {
    Inputs inputs;
    Count rows;
    Groups groups;
    GLOBAL const Leads* leads;  // Null until they have been found.
};

template <typename S>
FUNCTION S states_of(GLOBAL const Pass& pass, uint row, uint group) {
    S states = {};
    read_row(pass.inputs, row, pass.leads, group, states);
    return states;
}

// A thread for each group.
KERNEL(finish_groups, Pass pass; GLOBAL const States* states; GLOBAL const Result* results;) {
    uint groups = count_of(in.pass.groups.count);
    if (!lanes_are_past(GRID_INDEX, groups)) {
        Place place = place_of(GRID_INDEX, groups);
        States states = {};
        if (place.live) {
            states = in.states[place.row];
        }
        store_results(in.pass.inputs, in.pass.leads, readable_row(place), states, in.results, place);
    }
}

// Each way defines FOLD_KERNEL(name, S).
#if HAS_LEADS
#define FOLD_KERNELS FOLD_KERNEL(fold_leads, Leads) FOLD_KERNEL(fold_states, States)
#else
#define FOLD_KERNELS FOLD_KERNEL(fold_states, States)
#endif
