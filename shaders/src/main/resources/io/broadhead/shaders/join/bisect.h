// Finds the held rows that lie within a probing row's bounds. They are sorted by one term, with its nulls last.
#include "join/range.h"
#include "sort/keys.h"

struct Bound {
    Column limits;
    ulong below;  // Whether the held term must lie below the limit, rather than above it.
    ulong strict;
};

// The first place of the range whose value sorts after `limit`, or ties with it unless `past_ties`.
FUNCTION uint bisect(GLOBAL const SortKey& sorted, Range range, Cell limit, bool past_ties) {
    while (range.from < range.to) {
        uint middle = (range.from + range.to) / 2;
        int order = compare_by_key(sorted, load(sorted.column, middle), limit);
        if (order < 0 || (order == 0 && past_ties)) {
            range.from = middle + 1;
        } else {
            range.to = middle;
        }
    }
    return range.from;
}

// One thread.
KERNEL(count_values, SortKey sorted; Count rows; GLOBAL uint * values;) {
    if (GRID_INDEX == 0) {
        Range all = {0, count_of(in.rows)};
        *in.values = bisect(in.sorted, all, null_cell(), false);
    }
}

// A thread for each probing row.
KERNEL(bound_ranges, SortKey sorted; Count values; GLOBAL const Bound* bounds; ulong bound_count; Count rows;
       GLOBAL Range * ranges;) {
    uint row = GRID_INDEX;
    if (row < count_of(in.rows)) {
        Range range = {0, count_of(in.values)};
        for (uint i = 0; i < in.bound_count; i++) {
            GLOBAL const Bound& bound = in.bounds[i];
            Cell limit = load(bound.limits, row);
            if (!limit.valid) {
                range.to = range.from;
            } else if (bound.below != 0) {
                range.to = bisect(in.sorted, range, limit, bound.strict == 0);
            } else {
                range.from = bisect(in.sorted, range, limit, bound.strict != 0);
            }
        }
        in.ranges[row].from = range.from;
        in.ranges[row].to = range.to;
    }
}
