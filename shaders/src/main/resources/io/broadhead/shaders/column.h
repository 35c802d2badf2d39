// Reads a column. No other file touches its buffers. DeviceColumn.java passes it.
#include "cell.h"

#define INLINE_BYTES 12

// A row number that stands for a row of nulls.
#define NO_ROW 0xFFFFFFFFU

// What a column may have, as DeviceColumn.features() gives it. Where that is a constant, the compiler drops the rest.
#define HAS_NULLS 1U
#define HAS_PICKS 2U
#define HAS_ENTRIES 4U
#define HAS_PARTS 8U
#define HAS_ANYTHING 15U

struct Text {
    GLOBAL const uchar* bytes;
};

// Stored rows that lie together.
struct Part {
    ulong first_row;
    GLOBAL const uchar* values;    // 32-bit codes if there are entries.
    GLOBAL const uchar* validity;  // Null if no row is null.
    ulong first_bit;               // The first row's place in a bitmap.
    GLOBAL const uchar* entries;   // The column's dictionary, or one of this part's own, or null.
    GLOBAL const uint* codes;      // If not null, the entry that each of its codes stands for.
    ulong first_text;              // The text of the column that its views call number 0.
};

// The chunks of a host's column, which are read where they lie.
struct Parts {
    GLOBAL const Part* list;       // Null if the column is all in one.
    GLOBAL const uint* directory;  // The part in which each block of rows starts, and then the last part.
    ulong block_bits;
};

struct Column {
    ulong layout;                 // Of its values, which are the entries if there is a dictionary.
    GLOBAL const uchar* entries;  // The dictionary of all its rows, or null.
    GLOBAL const Text* texts;     // The buffers that views point into.
    Part whole;
    Parts parts;
    GLOBAL const uint* picks;  // If not null, the stored row that each row is, or NO_ROW.
};

// Where a row is stored. What lies in a null's slot is never followed.
struct StoredRow {
    GLOBAL const Part* part;
    uint index;
    bool valid;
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

// Most blocks lie within one part, so the search mostly has nothing to do.
FUNCTION GLOBAL const Part* part_of(GLOBAL const Parts& parts, uint stored) {
    uint first = parts.directory[stored >> parts.block_bits];
    uint last = parts.directory[(stored >> parts.block_bits) + 1];
    while (first < last) {
        uint middle = (first + last + 1) / 2;
        if (parts.list[middle].first_row <= stored) {
            first = middle;
        } else {
            last = middle - 1;
        }
    }
    return parts.list + first;
}

FUNCTION StoredRow find_row(GLOBAL const Column& column, uint features, uint row) {
    StoredRow at = {&column.whole, row, true};
    if ((features & HAS_PICKS) != 0 && column.picks != nullptr) {
        at.index = column.picks[row];
        at.valid = (features & HAS_NULLS) == 0 || at.index != NO_ROW;
    }
    if ((features & HAS_PARTS) != 0 && at.valid && column.parts.list != nullptr) {
        at.part = part_of(column.parts, at.index);
        at.index -= (uint)at.part->first_row;
    }
    if ((features & HAS_NULLS) != 0 && at.valid && at.part->validity != nullptr) {
        at.valid = bit_at(at.part->validity, at.part->first_bit + at.index);
    }
    return at;
}

FUNCTION bool is_valid(GLOBAL const Column& column, uint row) { return find_row(column, HAS_ANYTHING, row).valid; }

// An index into an array of values or of entries.
struct StoredValue {
    GLOBAL const uchar* array;
    ulong index;
};

FUNCTION StoredValue find_value(StoredRow at, Layout layout, uint features) {
    StoredValue value = {at.part->values, layout == LAYOUT_BIT ? at.part->first_bit + at.index : at.index};
    if ((features & HAS_ENTRIES) != 0 && at.part->entries != nullptr) {
        uint code = ((GLOBAL const uint*)value.array)[at.index];
        value.array = at.part->entries;
        value.index = (features & HAS_PARTS) != 0 && at.part->codes != nullptr ? at.part->codes[code] : code;
    }
    return value;
}

// The bits that stand for a row in the column as a whole, which may be a code or a view.
FUNCTION Cell load_stored(GLOBAL const Column& column, Layout layout, uint row) {
    StoredRow at = find_row(column, HAS_ANYTHING, row);
    if (!at.valid) {
        return null_cell();
    }
    StoredValue value = find_value(at, layout, HAS_ANYTHING);
    if (is_encoded(column)) {
        return cell_of(true, (long)value.index);
    }
    Cell cell = element(value.array, layout, value.index);
    if (layout == LAYOUT_VIEW && (int)cell.low > INLINE_BYTES) {
        cell.high += at.part->first_text;
    }
    return cell;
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

// A row's value. Generated code names the layout and the features, so that the compiler drops the others.
FUNCTION Cell load(GLOBAL const Column& column, Layout layout, uint features, uint row) {
    StoredRow at = find_row(column, features, row);
    if (!at.valid) {
        return null_cell();
    }
    StoredValue value = find_value(at, layout, features);
    uint first_text = layout == LAYOUT_VIEW && (features & HAS_PARTS) != 0 ? (uint)at.part->first_text : 0;
    Cell cell = decoded(value.array, layout, value.index, column.texts + first_text);
    cell.text.buffer += first_text;
    return cell;
}

FUNCTION Cell load(GLOBAL const Column& column, Layout layout, uint row) {
    return load(column, layout, HAS_ANYTHING, row);
}

FUNCTION Cell load(GLOBAL const Column& column, uint row) { return load(column, layout_of(column), row); }
