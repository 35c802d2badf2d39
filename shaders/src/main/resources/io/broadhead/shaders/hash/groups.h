// Finds the group of a row. Its keys give it a slot, and the slots that are in use have numbers. Groups.java passes it.
#include "hash/keys.h"

// A key with few values. A null is the last of them.
struct Digit {
    Key key;
    ulong least;
    ulong radix;
};

struct Groups {
    GLOBAL const uchar* marks;  // If not null, a bit for each row that has a group.
    GLOBAL const uint* slots;   // The slot of each row, or null if the digits spell it.
    GLOBAL const Digit* digits;
    ulong digit_count;
    GLOBAL const uint* numbers;  // The group of each slot, or null if they are the same.
    Count count;
};

FUNCTION bool has_group(GLOBAL const Groups& groups, uint row) {
    return groups.marks == nullptr || bit_at(groups.marks, row);
}

FUNCTION uint slot_of(GLOBAL const Groups& groups, uint row) {
    if (groups.slots != nullptr) {
        return groups.slots[row];
    }
    uint slot = 0;
    for (uint i = 0; i < groups.digit_count; i++) {
        uint radix = (uint)groups.digits[i].radix;
        Cell key = key_cell(groups.digits[i].key, row);
        uint digit = (uint)key.low - (uint)groups.digits[i].least;
        slot = slot * radix + (key.valid && digit < radix ? digit : radix - 1);
    }
    return slot;
}

FUNCTION uint group_of(GLOBAL const Groups& groups, uint row) {
    uint slot = slot_of(groups, row);
    return groups.numbers == nullptr ? slot : groups.numbers[slot];
}

// Reads through the cache, which an atomic load would pass by. It may give any value that the word has had during this
// dispatch.
FUNCTION uint peek(GLOBAL atomic_word* word) { return *(GLOBAL const uint*)word; }
