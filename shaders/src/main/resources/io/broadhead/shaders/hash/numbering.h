// Numbers the distinct keys of rows in order of first appearance.
//
// A slot holds no key, since data written beside an atomic may be stale. It holds the claim of a row that has the key,
// which is the complement of the row's number: zero means none, and the greatest claim is the first row's.
#include "hash/groups.h"

// A table that is on trial may be too small, and is given up soon. Any other is at most half full, so that only keys
// which were chosen to collide use up the probes.
#define TRIAL_PROBES 32U
#define MOST_PROBES 4096U

struct HashTable {
    Keys keys;
    ulong slot_count;  // A power of two.
    ulong is_on_trial;
    GLOBAL atomic_word* overflowed;
};

// The rows from `first` up to `end`, each with a thread.
struct Wave {
    ulong first;
    ulong end;
    Count rows;
};

FUNCTION bool takes_part(GLOBAL const Wave& wave, GLOBAL const Groups& groups, uint row) {
    return row < wave.end && row < count_of(wave.rows) && has_group(groups, row);
}

FUNCTION void raise_claim(GLOBAL atomic_word* at, uint seen, uint claim) {
    while (seen < claim && !ATOMIC_COMPARE_EXCHANGE(at, &seen, claim)) {
    }
}

KERNEL(claim_directly, Wave wave; Groups groups; GLOBAL atomic_word * claims;) {
    uint row = (uint)in.wave.first + GRID_INDEX;
    if (takes_part(in.wave, in.groups, row)) {
        GLOBAL atomic_word* claim = in.claims + slot_of(in.groups, row);
        raise_claim(claim, peek(claim), ~row);
    }
}

// It gives a slot that is in use even when the table overflows.
FUNCTION uint probe(GLOBAL const HashTable& table, GLOBAL atomic_word* claims, uint row) {
    uint mask = (uint)(table.slot_count - 1);
    uint slot = (uint)hash_row(table.keys, row) & mask;
    for (uint left = table.is_on_trial != 0 ? TRIAL_PROBES : MOST_PROBES; left > 0; left--) {
        slot = (slot + 1) & mask;
        uint claim = peek(claims + slot);
        while (claim == 0) {
            if (ATOMIC_COMPARE_EXCHANGE(claims + slot, &claim, ~row)) {
                return slot;
            }
        }
        if (same_keys(table.keys, row, table.keys, ~claim)) {
            raise_claim(claims + slot, claim, ~row);
            return slot;
        }
    }
    ATOMIC_STORE(table.overflowed, 1U);
    return slot;
}

KERNEL(claim_by_hash, Wave wave; Groups groups; GLOBAL atomic_word * claims; HashTable table; GLOBAL uint * slots;) {
    uint row = (uint)in.wave.first + GRID_INDEX;
    bool is_given_up = in.table.is_on_trial != 0 && peek(in.table.overflowed) != 0;
    if (!is_given_up && takes_part(in.wave, in.groups, row)) {
        in.slots[row] = probe(in.table, in.claims, row);
    }
}

// A thread for each slot. The marks start clear.
KERNEL(mark_first_rows, GLOBAL const uint* claims; ulong slot_count; GLOBAL atomic_word * marks;) {
    if (GRID_INDEX < in.slot_count && in.claims[GRID_INDEX] != 0) {
        uint row = ~in.claims[GRID_INDEX];
        ATOMIC_ADD(in.marks + row / LANE_COUNT, 1U << (row % LANE_COUNT));
    }
}

// A thread for each group.
KERNEL(number_slots, Groups groups; GLOBAL const uint* first_rows; GLOBAL uint * numbers;) {
    if (GRID_INDEX < count_of(in.groups.count)) {
        in.numbers[slot_of(in.groups, in.first_rows[GRID_INDEX])] = GRID_INDEX;
    }
}

// A thread for each row, all of which have groups.
KERNEL(list_groups, Groups groups; Count rows; GLOBAL uint * ids;) {
    if (GRID_INDEX < count_of(in.rows)) {
        in.ids[GRID_INDEX] = group_of(in.groups, GRID_INDEX);
    }
}
