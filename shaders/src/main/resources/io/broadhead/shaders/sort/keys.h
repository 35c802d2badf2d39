// The order of rows by their keys. SortKey.java and SortKeys.java pass the structs.
#include "column.h"

enum FloatOrder { FLOATS_IEEE, FLOATS_TOTAL, FLOATS_NAN_LARGEST, NO_FLOATS };

struct SortKey {
    Column column;
    ulong sign;  // The sign bit of a number's leading word, or zero if it has none.
    ulong floats;
    ulong descending;
    ulong nulls_first;
};

struct SortKeys {
    GLOBAL const SortKey* keys;
    ulong count;
};

// The word is the sign bit plus or minus the magnitude, so low bits that no float uses are zero in every word.
FUNCTION ulong float_order_word(GLOBAL const SortKey& key, ulong bits) {
    ulong magnitude = bits & (key.sign - 1);
    bool negative = (bits & key.sign) != 0;
    if (key.floats == FLOATS_TOTAL) {
        return negative ? key.sign - 1 - magnitude : key.sign + magnitude;
    }
    ulong infinity = key.sign == TOP_BIT ? F64_INFINITY : 0x7F800000UL;
    if (magnitude > infinity) {
        magnitude = infinity | infinity >> 1;
        negative = key.floats == FLOATS_IEEE && key.descending != key.nulls_first;
    }
    return negative ? key.sign - magnitude : key.sign + magnitude;
}

// An unsigned word that ascends with a number. A wide one's `low` breaks its ties.
FUNCTION ulong number_order_word(GLOBAL const SortKey& key, Cell cell) {
    if (key.floats != NO_FLOATS) {
        return float_order_word(key, cell.low);
    }
    return (layout_of(key.column) == LAYOUT_WIDE ? cell.high : cell.low) ^ key.sign;
}

// An unsigned word that ascends with a string's eight bytes from `start` on.
FUNCTION ulong text_order_word(Cell text, ulong start) {
    return (ulong)java_reverseBytes((long)text_word(text, start));
}

// The length of the prefix that two strings share, given that it is at least `known`.
FUNCTION uint shared_prefix(Cell a, Cell b, uint known) {
    uint length = known;
    while (length < a.high && length < b.high && a.text.data[a.low + length] == b.text.data[b.low + length]) {
        length++;
    }
    return length;
}

FUNCTION int compare_unsigned(ulong a, ulong b) { return (a > b ? 1 : 0) - (a < b ? 1 : 0); }

// Compares two strings that share exactly `prefix` bytes.
FUNCTION int compare_after(Cell a, Cell b, uint prefix) {
    return prefix == a.high || prefix == b.high
               ? compare_unsigned(a.high, b.high)
               : compare_unsigned(a.text.data[a.low + prefix], b.text.data[b.low + prefix]);
}

// -1 if the value `a` sorts before `b`, 1 if after it, and 0 if they tie.
FUNCTION int compare_by_key(GLOBAL const SortKey& key, Cell a, Cell b) {
    if (!a.valid || !b.valid) {
        return a.valid == b.valid ? 0 : a.valid == (key.nulls_first != 0) ? 1 : -1;
    }
    int order = a.is_text ? compare_after(a, b, shared_prefix(a, b, 0))
                          : compare_unsigned(number_order_word(key, a), number_order_word(key, b));
    if (order == 0 && layout_of(key.column) == LAYOUT_WIDE) {
        order = compare_unsigned(a.low, b.low);
    }
    return key.descending != 0 ? -order : order;
}

// As compare_by_key, for two rows, by each key in turn.
FUNCTION int compare_rows(GLOBAL const SortKeys& by, uint a, uint b) {
    int order = 0;
    for (uint i = 0; i < by.count && order == 0; i++) {
        order = compare_by_key(by.keys[i], load(by.keys[i].column, a), load(by.keys[i].column, b));
    }
    return order;
}
