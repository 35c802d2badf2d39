// Moves rows by their numbers. Each kernel has a thread for each row of its result.
#include "new_column.h"

// Copies rows as they are stored, so the result shares the dictionary or the text.
KERNEL(take_rows, Column from; NewColumn to; Count rows;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store(in.to, place, load_stored(in.from, layout_of(in.from), readable_row(place)));
    }
}

// Copies the values themselves, so the result has no dictionary.
KERNEL(decode_rows, Column from; Count rows; NewColumn to;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store(in.to, place, load(in.from, readable_row(place)));
    }
}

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
