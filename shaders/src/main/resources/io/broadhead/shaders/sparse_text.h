// Copies a column's long strings into one buffer of their own. Each kernel has a thread for each row.
#include "new_column.h"

KERNEL(measure_long_strings, Column strings; Count rows; GLOBAL uint * lengths;) {
    if (GRID_INDEX < count_of(in.rows)) {
        ulong length = load(in.strings, LAYOUT_VIEW, GRID_INDEX).high;
        in.lengths[GRID_INDEX] = length > INLINE_BYTES ? (uint)length : 0;
    }
}

KERNEL(move_long_strings, Column strings; Count rows; GLOBAL const uint* starts; GLOBAL uchar * text; NewColumn to;) {
    uint rows = count_of(in.rows);
    if (lanes_are_past(GRID_INDEX, rows)) {
        return;
    }
    Place place = place_of(GRID_INDEX, rows);
    Cell cell = load(in.strings, LAYOUT_VIEW, readable_row(place));
    if (place.live && cell.high > INLINE_BYTES) {
        uint start = in.starts[place.row];
        for (uint i = 0; i < cell.high; i++) {
            in.text[start + i] = cell.text.data[cell.low + i];
        }
        byte_array moved = {in.text, 0};
        cell = cell_of(true, moved, (int)start, (int)cell.high);
    }
    store(in.to, LAYOUT_VIEW, place, cell);
}
