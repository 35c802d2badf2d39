// The aggregates that need a group's values side by side, in some order.
#include "group/merits.h"
#include "hash/groups.h"
#include "new_column.h"

// A thread for each row.
KERNEL(mark_kept, Column values; ulong drops_false; ulong drops_nan; Count rows; GLOBAL uchar * marks;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        Cell value = load(in.values, readable_row(place));
        store_bit(in.marks, place,
                  value.valid && (in.drops_false == 0 || value.low != 0) &&
                      (in.drops_nan == 0 || !holds_nan(value, layout_of(in.values))));
    }
}

// A thread for each row.
KERNEL(find_merits, Column values; ulong merits; ulong greatest; Count rows; NewColumn to;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        Cell value = load(in.values, readable_row(place));
        store(in.to, place, cell_of(value.valid, (long)merit_of(value, (Merits)in.merits, in.greatest != 0)));
    }
}

// Where a group's rows lie. Both are zero if it has none.
struct Bounds {
    uint start;
    uint end;
};

// Rows that lie by group.
struct Sequences {
    Groups groups;
    Count rows;
    GLOBAL Bounds* bounds;
};

// A thread for each row.
KERNEL(find_bounds, Sequences of;) {
    uint row = GRID_INDEX;
    uint rows = count_of(in.of.rows);
    if (row < rows) {
        uint group = group_of(in.of.groups, row);
        if (row == 0 || group_of(in.of.groups, row - 1) != group) {
            in.of.bounds[group].start = row;
        }
        if (row + 1 == rows || group_of(in.of.groups, row + 1) != group) {
            in.of.bounds[group].end = row + 1;
        }
    }
}

// A thread for each row.
KERNEL(mark_heads, Sequences of; ulong most; GLOBAL uchar * marks;) {
    uint rows = count_of(in.of.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        uint row = readable_row(place);
        store_bit(in.marks, place, row - in.of.bounds[group_of(in.of.groups, row)].start < in.most);
    }
}

// Only Float64 values are interpolated.
FUNCTION Cell value_at(GLOBAL const Column& values, uint start, f64 position) {
    uint index = (uint)to_int(position);
    f64 fraction = position - real_of(index);
    Cell low = load(values, start + index);
    if (fraction == real_of(0U)) {
        return low;
    }
    return cell_of(true, Floats_between_DDD(real_of(low), real_of(load(values, start + index + 1)), fraction));
}

// A thread for each group.
KERNEL(take_quantiles, Sequences of; Column values; ulong q; ulong interpolation; NewColumn to;) {
    uint groups = count_of(in.of.groups.count);
    if (!lanes_are_past(GRID_INDEX, groups)) {
        Place place = place_of(GRID_INDEX, groups);
        uint start = in.of.bounds[readable_row(place)].start;
        int count = (int)(in.of.bounds[readable_row(place)].end - start);
        Cell value = null_cell();
        if (count > 0) {
            value = value_at(in.values, start, Fractiles_position_DII(f64_of_bits(in.q), (int)in.interpolation, count));
        }
        store(in.to, place, value);
    }
}
