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

template <typename Word>
FUNCTION void raise_claim(Word at, uint seen, uint claim) {
    while (seen < claim && !ATOMIC_COMPARE_EXCHANGE(at, &seen, claim)) {
    }
}

#define RANGE_ROWS 32U

// Finds the least and the greatest of a key's integers, clamped to 32 bits, in two words that start at zero. It keeps
// them as claims: each with the bits flipped that make it the greatest unsigned word.
KERNEL(measure_range, Key key; Count rows; GLOBAL atomic_word * range;) {
    SHARED_VARIABLE atomic_word range[2];
    if (THREAD_INDEX < 2) {
        ATOMIC_STORE(range + THREAD_INDEX, 0U);
    }
    long least = 0x7FFFFFFFL;
    long greatest = -0x80000000L;
    uint rows = count_of(in.rows);
    for (uint i = 0; i < RANGE_ROWS; i++) {
        uint row = (GROUP_INDEX * RANGE_ROWS + i) * GROUP_SIZE + THREAD_INDEX;
        Cell key = row < rows ? key_cell(in.key, row) : null_cell();
        long value = layout_of(in.key.column) == LAYOUT_INT ? (long)(int)key.low : (long)key.low;
        least = key.valid ? java_min(least, java_max(value, -0x80000000L)) : least;
        greatest = key.valid ? java_max(greatest, java_min(value, 0x7FFFFFFFL)) : greatest;
    }
    BARRIER();
    raise_claim(range, ATOMIC_LOAD(range), (uint)least ^ 0x7FFFFFFFU);
    raise_claim(range + 1, ATOMIC_LOAD(range + 1), (uint)greatest ^ 0x80000000U);
    BARRIER();
    if (THREAD_INDEX < 2) {
        raise_claim(in.range + THREAD_INDEX, ATOMIC_LOAD(in.range + THREAD_INDEX), ATOMIC_LOAD(range + THREAD_INDEX));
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

// A thread for each row, or for each pick if there are any. A row with no group gets 0.
KERNEL(list_groups, Groups groups; GLOBAL const uint* picks; Count rows; GLOBAL uint * ids;) {
    if (GRID_INDEX < count_of(in.rows)) {
        uint row = in.picks == nullptr ? GRID_INDEX : in.picks[GRID_INDEX];
        in.ids[GRID_INDEX] = has_group(in.groups, row) ? group_of(in.groups, row) : 0;
    }
}
