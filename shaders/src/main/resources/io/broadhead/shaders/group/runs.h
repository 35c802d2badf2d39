// Folds rows that have been sorted by group, for the states that atomics cannot join.
//
// A thread folds a run of them. What it finds for a group that began in an earlier run is its carry. The carries lie by
// group too, so the next level folds runs of them in the same way. In each level one thread alone writes to a group.
#include "group/passes.h"

#define RUN_ITEMS 16U

struct Level {
    GLOBAL const uint* order;
    ulong span;  // The rows for each item. An item belongs to the group of the first of them.
};

FUNCTION uint group_of_item(GLOBAL const Pass& pass, GLOBAL const Level& level, uint item) {
    return group_of(pass.groups, level.order[item * level.span]);
}

// The items are rows if none are given.
template <typename S>
FUNCTION void fold_run(GLOBAL const Pass& pass, GLOBAL const Level& level, uint run, GLOBAL const S* items,
                       GLOBAL S* carries, GLOBAL S* totals) {
    uint item = run * RUN_ITEMS;
    uint end = (uint)java_min((long)item + RUN_ITEMS, (long)((count_of(pass.rows) + level.span - 1) / level.span));
    if (item >= end) {
        return;
    }
    S none = {};
    carries[run] = none;
    uint continued = item == 0 ? NO_ROW : group_of_item(pass, level, item - 1);
    for (uint group = group_of_item(pass, level, item); group != NO_ROW;) {
        GLOBAL S* target = group == continued ? carries + run : totals + group;
        S total = *target;
        uint next = group;
        while (next == group) {
            S more = none;
            if (items == nullptr) {
                more = states_of<S>(pass, level.order[item], group);
            } else {
                more = items[item];
            }
            total = merged(pass.inputs, total, more);
            next = ++item < end ? group_of_item(pass, level, item) : NO_ROW;
        }
        *target = total;
        group = next;
    }
}

// A thread for each run. The totals start at zero.
#define FOLD_KERNEL(name, S)                                                                              \
    KERNEL(name, Pass pass; Level level; GLOBAL const S* items; GLOBAL S * carries; GLOBAL S * totals;) { \
        fold_run<S>(in.pass, in.level, GRID_INDEX, in.items, in.carries, in.totals);                      \
    }

FOLD_KERNELS
