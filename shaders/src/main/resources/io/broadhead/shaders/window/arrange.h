// Puts rows in sequence, and marks where runs start. Each kernel has a thread for each position.
#include "new_column.h"
#include "sort/keys.h"
#include "window/marked.h"

// Sets `found` if a row sorts before the one above it. Once it is set, later threads read nothing else.
KERNEL(find_disorder, SortKeys keys; Count rows; GLOBAL atomic_word * found;) {
    uint row = GRID_INDEX;
    if (row > 0 && row < count_of(in.rows) && ATOMIC_LOAD(in.found) == 0 && compare_rows(in.keys, row - 1, row) > 0) {
        ATOMIC_STORE(in.found, 1U);
    }
}

KERNEL(invert_rows, GLOBAL const uint* rows; Count count; GLOBAL uint * positions;) {
    if (GRID_INDEX < count_of(in.count)) {
        in.positions[in.rows[GRID_INDEX]] = GRID_INDEX;
    }
}

// Marks the starts of the runs, and the positions whose keys differ from those before them.
KERNEL(split_runs, Runs runs; SortKeys keys; GLOBAL uchar * marks;) {
    uint rows = count_of(in.runs.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store_bit(
            in.marks, place,
            place.live && (starts_run(in.runs, place.row) || compare_rows(in.keys, place.row - 1, place.row) != 0));
    }
}
