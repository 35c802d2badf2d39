// Turns ranges of candidates into pairs of rows, and pairs into each row's partner.
#include "join/range.h"
#include "new_column.h"
#include "offsets.h"

// A thread for each of the sorted numbers. It gives each number that appears the range of its run.
KERNEL(bound_runs, GLOBAL const uint* sorted; Count count; GLOBAL Range * runs;) {
    uint place = GRID_INDEX;
    uint count = count_of(in.count);
    if (place < count) {
        uint number = in.sorted[place];
        if (place == 0 || in.sorted[place - 1] != number) {
            in.runs[number].from = place;
        }
        if (place + 1 == count || in.sorted[place + 1] != number) {
            in.runs[number].to = place + 1;
        }
    }
}

// A thread for each pick.
KERNEL(take_ranges, GLOBAL const Range* ranges; GLOBAL const uint* picks; Count count; GLOBAL Range * taken;) {
    if (GRID_INDEX < count_of(in.count)) {
        uint pick = in.picks[GRID_INDEX];
        in.taken[GRID_INDEX].from = pick == NO_ROW ? 0 : in.ranges[pick].from;
        in.taken[GRID_INDEX].to = pick == NO_ROW ? 0 : in.ranges[pick].to;
    }
}

// A thread for each row. It keeps a part of the range of each row that has no partner yet.
KERNEL(slice_ranges, GLOBAL const Range* ranges; GLOBAL const uint* partners; Count rows; ulong first; ulong length;
       GLOBAL Range * parts;) {
    uint row = GRID_INDEX;
    if (row < count_of(in.rows)) {
        long to = in.ranges[row].to;
        long from = in.partners[row] == NO_ROW ? java_min((long)(in.ranges[row].from + in.first), to) : to;
        in.parts[row].from = (uint)from;
        in.parts[row].to = (uint)java_min(from + (long)in.length, to);
    }
}

// A thread for each row.
KERNEL(count_pairs, GLOBAL const Range* ranges; Count rows; ulong fewest; GLOBAL uint * counts;) {
    if (GRID_INDEX < count_of(in.rows)) {
        uint length = in.ranges[GRID_INDEX].to - in.ranges[GRID_INDEX].from;
        in.counts[GRID_INDEX] = length < in.fewest ? (uint)in.fewest : length;
    }
}

// A thread for each of `count` pairs from `first` on, however many of them one row has. `before` has the pairs
// before each row's.
KERNEL(write_pairs, GLOBAL const Range* ranges; Count rows; GLOBAL const uint* before; GLOBAL const uint* listed;
       ulong first; ulong count; GLOBAL uint * probing; GLOBAL uint * held;) {
    if (GRID_INDEX < in.count) {
        uint pair = (uint)in.first + GRID_INDEX;
        uint row = item_at(in.before, count_of(in.rows), pair);
        uint place = in.ranges[row].from + (pair - in.before[row]);
        in.probing[GRID_INDEX] = row;
        in.held[GRID_INDEX] = place < in.ranges[row].to ? in.listed[place] : NO_ROW;
    }
}

// A thread for each pair. A row of many pairs keeps the partner of any one, and the others only read it.
KERNEL(note_partners, GLOBAL const uint* rows; Count pairs; GLOBAL const uint* others; GLOBAL atomic_word * partners;) {
    if (GRID_INDEX < count_of(in.pairs)) {
        uint row = in.rows[GRID_INDEX];
        uint other = in.others == nullptr ? GRID_INDEX : in.others[GRID_INDEX];
        if (row != NO_ROW && ATOMIC_LOAD(in.partners + row) == NO_ROW) {
            ATOMIC_STORE(in.partners + row, other);
        }
    }
}

// A thread for each row.
KERNEL(mark_partners, GLOBAL const uint* partners; Count rows; ulong matched; GLOBAL uchar * marks;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store_bit(in.marks, place, (in.partners[readable_row(place)] != NO_ROW) == (in.matched != 0));
    }
}

// A thread for each row that is added, or one if there is none. `total` is not the word of `earlier`.
KERNEL(append_rows, GLOBAL const uint* added; Count count; Count earlier; GLOBAL uint * rows; GLOBAL uint * total;) {
    if (GRID_INDEX < count_of(in.count)) {
        in.rows[count_of(in.earlier) + GRID_INDEX] = in.added[GRID_INDEX];
    }
    if (GRID_INDEX == 0) {
        *in.total = count_of(in.earlier) + count_of(in.count);
    }
}
