// Ranks strings of any length, by splitting runs of those that tie so far.
//
// Each string of a run is compared with the run's middle one. Where it parts from that, and to which side, orders it
// among the others, and its next bytes break ties. No byte of a string is compared twice, however much they share.
#include "new_column.h"
#include "sort/keys.h"

#define NEXT_BYTES 7U

// The strings that are still tied, in their order so far. Each kernel that takes it has a thread for each of them.
struct Ties {
    GLOBAL const uint* places;  // Where each lies in the whole order.
    ulong count;
    GLOBAL uint* rows;
    GLOBAL uint* runs;
    GLOBAL uint* run_ends;
    GLOBAL ulong* standings;  // Its run, and below that its place beside the middle string.
    GLOBAL ulong* nexts;      // The bytes from where it parts, and how many are left, up to one more than it holds.
};

// It leaves in `runs` what sums up to their numbers.
KERNEL(gather_ties, Ties ties; GLOBAL const uint* order; GLOBAL const uint* ends_run;) {
    if (GRID_INDEX < in.ties.count) {
        uint place = in.ties.places[GRID_INDEX];
        in.ties.rows[GRID_INDEX] = in.order[place];
        in.ties.runs[GRID_INDEX] = in.ends_run[place];
    }
}

KERNEL(find_run_ends, Ties ties;) {
    uint after = GRID_INDEX + 1;
    if (after == in.ties.count || (after < in.ties.count && in.ties.runs[after] != in.ties.runs[GRID_INDEX])) {
        in.ties.run_ends[in.ties.runs[GRID_INDEX]] = after;
    }
}

// `depths` has for each row the bytes that it is known to share with all of its run.
KERNEL(compare_with_middles, Ties ties; Column strings; GLOBAL uint * depths;) {
    if (GRID_INDEX >= in.ties.count) {
        return;
    }
    uint run = in.ties.runs[GRID_INDEX];
    uint start = run == 0 ? 0 : in.ties.run_ends[run - 1];
    uint row = in.ties.rows[GRID_INDEX];
    Cell own = load(in.strings, LAYOUT_VIEW, row);
    Cell middle = load(in.strings, LAYOUT_VIEW, in.ties.rows[(start + in.ties.run_ends[run]) / 2]);
    uint depth = in.depths[row];
    uint prefix = shared_prefix(own, middle, depth);
    ulong standing = compare_after(own, middle, prefix) > 0 ? 2 * middle.high + 1 - prefix : prefix;
    ulong left = own.high - prefix;
    in.ties.standings[GRID_INDEX] = (ulong)run << 32 | (standing - depth);
    in.ties.nexts[GRID_INDEX] = (text_order_word(own, prefix) & ~0xFFUL) | (left > NEXT_BYTES ? NEXT_BYTES + 1 : left);
    in.depths[row] = prefix + NEXT_BYTES;
}

FUNCTION bool still_tie(GLOBAL const Ties& ties, uint a, uint b) {
    return ties.standings[a] == ties.standings[b] && ties.nexts[a] == ties.nexts[b];
}

// Writes the sorted strings back, and marks those that tie with a neighbour and have more bytes.
KERNEL(split_runs, Ties ties; GLOBAL const uint* sorted; GLOBAL uint * order; GLOBAL uint * ends_run;
       GLOBAL uchar * marks;) {
    if (lanes_are_past(GRID_INDEX, (uint)in.ties.count)) {
        return;
    }
    Place place = place_of(GRID_INDEX, (uint)in.ties.count);
    bool open = false;
    if (place.live) {
        uint own = in.sorted[place.row];
        bool with_next = place.row + 1 < in.ties.count && still_tie(in.ties, own, in.sorted[place.row + 1]);
        in.order[in.ties.places[place.row]] = in.ties.rows[own];
        in.ends_run[in.ties.places[place.row]] = with_next ? 0 : 1;
        open = (in.ties.nexts[own] & 0xFF) > NEXT_BYTES &&
               (with_next || (place.row > 0 && still_tie(in.ties, own, in.sorted[place.row - 1])));
    }
    store_bit(in.marks, place, open);
}

// A thread for each string.
KERNEL(hand_out_ranks, GLOBAL const uint* order; GLOBAL const uint* runs_before; ulong count; GLOBAL uint * ranks;) {
    if (GRID_INDEX < in.count) {
        in.ranks[in.order[GRID_INDEX]] = in.runs_before[GRID_INDEX];
    }
}
