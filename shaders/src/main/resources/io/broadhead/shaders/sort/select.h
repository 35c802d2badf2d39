// Finds the n-th least of some 32-bit keys a digit at a time, from the most significant on. No key moves.
#include "new_column.h"

#define DIGIT_BITS 8U

struct Selection {
    ulong prefix;  // The digits that have been found.
    ulong place;   // Which of the keys that start with them is sought, from 0.
};

// The threads share the keys out. There is a count for each thread of a group.
KERNEL(count_next_digits, GLOBAL const uint* keys; ulong count; ulong threads; ulong shift;
       GLOBAL const Selection* selection; GLOBAL atomic_word * counts;) {
    SHARED_VARIABLE atomic_word counts[GROUP_SIZE];
    ATOMIC_STORE(&counts[THREAD_INDEX], 0U);
    BARRIER();
    uint prefix = (uint)in.selection->prefix;
    for (uint i = GRID_INDEX; i < in.count; i += (uint)in.threads) {
        uint digits = in.keys[i] >> in.shift;
        if (digits >> DIGIT_BITS == prefix) {
            ATOMIC_ADD(&counts[digits % GROUP_SIZE], 1U);
        }
    }
    BARRIER();
    uint count = ATOMIC_LOAD(&counts[THREAD_INDEX]);
    if (count != 0) {
        ATOMIC_ADD(&in.counts[THREAD_INDEX], count);
    }
}

// One threadgroup. It leaves the counts at zero for the next digit.
KERNEL(choose_digit, GLOBAL uint* counts; GLOBAL Selection * selection;) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    uint place = (uint)in.selection->place;
    uint count = in.counts[THREAD_INDEX];
    uint before = group_sum(count, THREAD_INDEX, scratch).before;
    in.counts[THREAD_INDEX] = 0;
    if (before <= place && place < before + count) {
        in.selection->prefix = in.selection->prefix << DIGIT_BITS | THREAD_INDEX;
        in.selection->place = place - before;
    }
}

// A thread for each key.
KERNEL(mark_selected, GLOBAL const uint* keys; ulong count; GLOBAL const Selection* selection; GLOBAL uchar * less;
       GLOBAL uchar * equal;) {
    if (!lanes_are_past(GRID_INDEX, (uint)in.count)) {
        Place place = place_of(GRID_INDEX, (uint)in.count);
        uint key = in.keys[readable_row(place)];
        store_bit(in.less, place, key < in.selection->prefix);
        store_bit(in.equal, place, key == in.selection->prefix);
    }
}
