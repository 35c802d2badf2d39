// Reads a column. No other file touches its buffers. DeviceColumn.java passes it.
#include "cell.h"

#define INLINE_BYTES 12

// A row number that stands for a row of nulls.
#define NO_ROW 0xFFFFFFFFU

struct Text {
    GLOBAL const uchar* bytes;
};

struct Column {
    ulong layout;                  // Of its values, which are the entries if there is a dictionary.
    GLOBAL const uchar* values;    // 32-bit codes if there is a dictionary.
    GLOBAL const uchar* validity;  // Null if no row is null.
    ulong first_bit;               // The first row's place in a bitmap.
    GLOBAL const uchar* entries;   // The dictionary, or null.
    GLOBAL const Text* texts;      // The buffers that views point into.
    GLOBAL const uint* picks;      // If not null, the stored row that each row is, or NO_ROW.
};

FUNCTION bool bit_at(GLOBAL const uchar* bitmap, ulong index) { return ((bitmap[index / 8] >> (index % 8)) & 1) != 0; }

// An element's bits, extended with zeros.
FUNCTION Cell element(GLOBAL const uchar* values, Layout layout, ulong index) {
    switch (layout) {
        case LAYOUT_BIT:
            return cell_of(true, bit_at(values, index));
        case LAYOUT_BYTE:
            return cell_of(true, (long)values[index]);
        case LAYOUT_SHORT:
            return cell_of(true, (long)((GLOBAL const ushort*)values)[index]);
        case LAYOUT_INT:
            return cell_of(true, (long)((GLOBAL const uint*)values)[index]);
        case LAYOUT_LONG:
            return cell_of(true, ((GLOBAL const long*)values)[index]);
        default:
            return cell_of(true, ((GLOBAL const long*)values)[2 * index], ((GLOBAL const long*)values)[2 * index + 1]);
    }
}

FUNCTION Layout layout_of(GLOBAL const Column& column) { return (Layout)column.layout; }

FUNCTION bool is_encoded(GLOBAL const Column& column) { return column.entries != nullptr; }

// Where a row is stored, or NO_ROW if it is null. What lies in a null's slot is never followed.
FUNCTION uint stored_row(GLOBAL const Column& column, uint row) {
    uint stored = column.picks == nullptr ? row : column.picks[row];
    bool valid = stored != NO_ROW && (column.validity == nullptr || bit_at(column.validity, column.first_bit + stored));
    return valid ? stored : NO_ROW;
}

FUNCTION bool is_valid(GLOBAL const Column& column, uint row) { return stored_row(column, row) != NO_ROW; }

// The bits that the column holds for a row, which may be a code or a view.
FUNCTION Cell load_stored(GLOBAL const Column& column, Layout layout, uint row) {
    uint stored = stored_row(column, row);
    if (stored == NO_ROW) {
        return null_cell();
    }
    if (is_encoded(column)) {
        return element(column.values, LAYOUT_INT, stored);
    }
    return element(column.values, layout, layout == LAYOUT_BIT ? column.first_bit + stored : stored);
}

// The value at an index of a column's values or entries.
FUNCTION Cell decoded(GLOBAL const uchar* values, Layout layout, ulong index, GLOBAL const Text* texts) {
    Cell cell = element(values, layout, index);
    if (layout != LAYOUT_VIEW) {
        return cell;
    }
    int length = (int)cell.low;
    if (length <= INLINE_BYTES) {
        byte_array inside = {values + 16 * index + 4, 0};
        return cell_of(true, inside, 0, length);
    }
    byte_array outside = {texts[(uint)cell.high].bytes, (uint)cell.high};
    return cell_of(true, outside, (int)(cell.high >> 32), length);
}

// A row's value. Generated code names the layout, so that the compiler drops the others.
FUNCTION Cell load(GLOBAL const Column& column, Layout layout, uint row) {
    uint stored = stored_row(column, row);
    if (stored == NO_ROW) {
        return null_cell();
    }
    if (is_encoded(column)) {
        return decoded(column.entries, layout, element(column.values, LAYOUT_INT, stored).low, column.texts);
    }
    return decoded(column.values, layout, layout == LAYOUT_BIT ? column.first_bit + stored : stored, column.texts);
}

FUNCTION Cell load(GLOBAL const Column& column, uint row) { return load(column, layout_of(column), row); }
