// The keys of rows. Null equals null, all NaNs are one key and so are the two zeros, and a dictionary makes no
// difference. KeyColumns.java passes them.
#include "column.h"

struct Key {
    Column column;
    ulong is_float;
    // If not null, a number for each entry of the dictionary, which equal entries share and which stands for the value.
    GLOBAL const uint* entry_numbers;
};

struct Keys {
    GLOBAL const Key* columns;
    ulong count;
};

// Whether a float of that layout is a NaN.
FUNCTION bool holds_nan(Cell cell, Layout layout) {
    return layout == LAYOUT_INT ? (cell.low & 0x7FFFFFFFU) > 0x7F800000U : soft_is_nan(cell.low);
}

// A float whose bits are those of every float that is the same key.
FUNCTION Cell canonical_float(Cell cell, Layout layout) {
    if (holds_nan(cell, layout)) {
        cell.low = layout == LAYOUT_INT ? 0x7FC00000UL : F64_NAN;
    } else if (cell.low == (layout == LAYOUT_INT ? 0x80000000UL : TOP_BIT)) {
        cell.low = 0;
    }
    return cell;
}

// A row's key, as hash_cell and same_cells take it. A narrow integer is extended with zeros.
FUNCTION Cell key_cell(GLOBAL const Key& key, uint row) {
    if (key.entry_numbers != nullptr) {
        Cell code = load_stored(key.column, LAYOUT_INT, row);
        return cell_of(code.valid, code.valid ? (long)key.entry_numbers[code.low] : 0L);
    }
    Cell cell = load(key.column, row);
    if (key.is_float != 0) {
        cell = canonical_float(cell, layout_of(key.column));
    }
    return cell;
}

// Each bit of the result depends on every bit of the word.
FUNCTION ulong scramble(ulong word) {
    word = (word ^ (word >> 32)) * 0x9E3779B97F4A7C15UL;
    word = (word ^ (word >> 29)) * 0xD6E8FEB86659FD93UL;
    return word ^ (word >> 32);
}

// Adds a key to the hash of the earlier ones, which starts at zero.
FUNCTION ulong hash_cell(ulong hash, Cell cell) {
    hash += cell.valid ? 0x2545F4914F6CDD1DUL : 0xA0761D6478BD642FUL;
    if (!cell.is_text || !cell.valid) {
        hash = scramble(hash ^ cell.low);
        return cell.high == 0 ? hash : scramble(hash ^ cell.high);
    }
    hash += cell.high << 40;
    for (ulong start = 0; start == 0 || start < cell.high; start += 8) {
        hash = scramble(hash ^ text_word(cell, start));
    }
    return hash;
}

FUNCTION bool same_cells(Cell a, Cell b) {
    if (a.valid != b.valid || a.high != b.high) {
        return false;
    }
    if (!a.is_text || !a.valid) {
        return a.low == b.low;
    }
    return (a.text.data == b.text.data && a.low == b.low) ||
           Strings_equal_AIIAII(a.text, (int)a.low, (int)a.high, b.text, (int)b.low, (int)b.high);
}

// Any of its bits serve as well as any others.
FUNCTION ulong hash_row(GLOBAL const Keys& keys, uint row) {
    ulong hash = 0;
    for (uint i = 0; i < keys.count; i++) {
        hash = hash_cell(hash, key_cell(keys.columns[i], row));
    }
    return hash;
}

// The two lists have the same types.
FUNCTION bool same_keys(GLOBAL const Keys& a, uint a_row, GLOBAL const Keys& b, uint b_row) {
    for (uint i = 0; i < a.count; i++) {
        if (!same_cells(key_cell(a.columns[i], a_row), key_cell(b.columns[i], b_row))) {
            return false;
        }
    }
    return true;
}

FUNCTION bool has_null_key(GLOBAL const Keys& keys, uint row) {
    for (uint i = 0; i < keys.count; i++) {
        if (!is_valid(keys.columns[i].column, row)) {
            return true;
        }
    }
    return false;
}
