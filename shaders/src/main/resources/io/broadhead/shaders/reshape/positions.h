// Lists rows and numbers that follow from positions alone. Each kernel has a thread for each row that it may list.
#include "new_column.h"
#include "offsets.h"

// Up to `length` rows from a negative `offset`, of which those before the first row are left out.
KERNEL(list_from_end, Count rows; long offset; long length; GLOBAL uint * listed; GLOBAL uint * count;) {
    long rows = (long)count_of(in.rows);
    long start = rows + in.offset;
    long first = java_max(start, 0L);
    long count = java_max(java_min(in.length + java_min(start, 0L), rows - first), 0L);
    if ((long)GRID_INDEX < count) {
        in.listed[GRID_INDEX] = (uint)first + GRID_INDEX;
    }
    if (GRID_INDEX == 0) {
        *in.count = (uint)count;
    }
}

KERNEL(number_rows, Count rows; ulong first; GLOBAL ulong * numbers;) {
    if (GRID_INDEX < count_of(in.rows)) {
        in.numbers[GRID_INDEX] = in.first + GRID_INDEX;
    }
}

KERNEL(count_copies, Column asked; Count rows; GLOBAL uint * counts;) {
    if (GRID_INDEX < count_of(in.rows)) {
        long count = (long)load(in.asked, LAYOUT_LONG, GRID_INDEX).low;
        in.counts[GRID_INDEX] = (uint)java_min(java_max(count, 0L), 0x7FFFFFFFL);
    }
}

// Lists the `rows` and then their copies, `total` in all.
KERNEL(list_copies, GLOBAL const uint* before; ulong rows; ulong total; Column origins; long origin_of_copies;
       GLOBAL uint * listed; NewColumn new_origins; NewColumn indices;) {
    if (lanes_are_past(GRID_INDEX, (uint)in.total)) {
        return;
    }
    Place place = place_of(GRID_INDEX, (uint)in.total);
    uint row = readable_row(place);
    Cell origin = cell_of(true, in.origin_of_copies);
    Cell index = null_cell();
    if (row < in.rows) {
        origin = load(in.origins, LAYOUT_INT, row);
    } else {
        uint copy = row - (uint)in.rows;
        row = item_at(in.before, (uint)in.rows, copy);
        index = cell_of(true, (long)(copy - in.before[row]));
    }
    if (place.live) {
        in.listed[place.row] = row;
    }
    store(in.new_origins, LAYOUT_INT, place, origin);
    store(in.indices, LAYOUT_LONG, place, index);
}
