// Picks for a column that has a dictionary and nulls. A null counts as one more entry, after the last.
#include "column.h"

// A thread for each entry, and one for the null.
KERNEL(list_entries, ulong entries; GLOBAL uint * listed;) {
    if (GRID_INDEX <= in.entries) {
        in.listed[GRID_INDEX] = GRID_INDEX < in.entries ? GRID_INDEX : NO_ROW;
    }
}

// A thread for each row.
KERNEL(find_entries, Column column; Count rows; ulong entries; GLOBAL uint * found;) {
    if (GRID_INDEX < count_of(in.rows)) {
        Cell code = load_stored(in.column, LAYOUT_INT, GRID_INDEX);
        in.found[GRID_INDEX] = (uint)(code.valid ? code.low : in.entries);
    }
}
