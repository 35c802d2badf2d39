// Writes a column, a thread to a row. NewColumn.java passes it.
#include "column.h"

struct NewColumn {
    ulong layout;
    GLOBAL uchar* values;
    GLOBAL uchar* validity;  // Null if no row can be null.
};

// A thread's row. The threads past the last row store nothing, but they take their part in a word of each bitmap.
struct Place {
    uint row;
    bool live;
};

FUNCTION Place place_of(uint index, uint rows) {
    Place place = {index, index < rows};
    return place;
}

// A row that the thread may read: its own, or else the first.
FUNCTION uint readable_row(Place place) { return place.live ? place.row : 0; }

// All 32 neighbouring threads must call it.
FUNCTION void store_bit(GLOBAL uchar* bitmap, Place place, bool bit) {
    uint word = lanes_bits(bit && place.live, place.row % LANE_COUNT);
    if (place.row % LANE_COUNT == 0 && place.live) {
        ((GLOBAL uint*)bitmap)[place.row / LANE_COUNT] = word;
    }
}

FUNCTION Cell view_of(Cell cell) {
    ulong rest = cell.high <= INLINE_BYTES ? text_word(cell, 4) : (cell.low << 32) | cell.text.buffer;
    return cell_of(cell.valid, (long)((text_word(cell, 0) << 32) | cell.high), (long)rest);
}

// All 32 neighbouring threads must call it, with the same column.
FUNCTION void store(GLOBAL const NewColumn& column, Layout layout, Place place, Cell cell) {
    if (column.validity != nullptr) {
        store_bit(column.validity, place, cell.valid);
    }
    if (layout == LAYOUT_BIT) {
        store_bit(column.values, place, cell.low != 0);
        return;
    }
    if (!place.live) {
        return;
    }
    if (cell.is_text) {
        cell = view_of(cell);
    }
    switch (layout) {
        case LAYOUT_BYTE:
            column.values[place.row] = (uchar)cell.low;
            break;
        case LAYOUT_SHORT:
            ((GLOBAL ushort*)column.values)[place.row] = (ushort)cell.low;
            break;
        case LAYOUT_INT:
            ((GLOBAL uint*)column.values)[place.row] = (uint)cell.low;
            break;
        case LAYOUT_LONG:
            ((GLOBAL ulong*)column.values)[place.row] = cell.low;
            break;
        default:
            ((GLOBAL ulong*)column.values)[2 * (ulong)place.row] = cell.low;
            ((GLOBAL ulong*)column.values)[2 * (ulong)place.row + 1] = cell.high;
    }
}

FUNCTION void store(GLOBAL const NewColumn& column, Place place, Cell cell) {
    store(column, (Layout)column.layout, place, cell);
}
