// Lists row numbers. Each kernel has a thread for each that it may list.

#include "column.h"

// `rows` is null where every row is at its own place.
FUNCTION uint row_at(GLOBAL const uint* rows, uint place) { return rows == nullptr ? place : rows[place]; }

KERNEL(take_picks, GLOBAL const uint* earlier; GLOBAL const uint* later; GLOBAL uint * both; Count rows;) {
    if (GRID_INDEX < count_of(in.rows)) {
        uint row = in.later[GRID_INDEX];
        in.both[GRID_INDEX] = row == NO_ROW ? NO_ROW : in.earlier[row];
    }
}

// Lists the rows from `first` on. There are as many threads as `most`, which is not zero.
KERNEL(list_range, Count rows; ulong first; ulong most; GLOBAL uint * listed; GLOBAL uint * count;) {
    if (GRID_INDEX < in.most) {
        in.listed[GRID_INDEX] = (uint)in.first + GRID_INDEX;
    }
    if (GRID_INDEX == 0) {
        *in.count = (uint)java_max(0L, java_min((long)in.most, (long)count_of(in.rows) - (long)in.first));
    }
}

// Every row, and then rows of nulls until there are `least`.
KERNEL(list_padded, Count rows; ulong least; GLOBAL uint * listed; GLOBAL uint * count;) {
    uint rows = count_of(in.rows);
    uint count = rows < in.least ? (uint)in.least : rows;
    if (GRID_INDEX < count) {
        in.listed[GRID_INDEX] = GRID_INDEX < rows ? GRID_INDEX : NO_ROW;
    }
    if (GRID_INDEX == 0) {
        *in.count = count;
    }
}

KERNEL(list_reversed, GLOBAL const uint* rows; Count count; GLOBAL uint * listed;) {
    uint count = count_of(in.count);
    if (GRID_INDEX < count) {
        in.listed[GRID_INDEX] = row_at(in.rows, count - 1 - GRID_INDEX);
    }
}

// The same rows, in a column that has `before` other rows first.
KERNEL(list_shifted, GLOBAL const uint* rows; ulong count; ulong before; GLOBAL uint * listed;) {
    if (GRID_INDEX < in.count) {
        uint row = row_at(in.rows, GRID_INDEX);
        in.listed[GRID_INDEX] = row == NO_ROW ? NO_ROW : (uint)in.before + row;
    }
}
