// Moves values by index within partitions. Each kernel has a thread for each position.
#include "terms.h"
#include "window/marked.h"
#include "window/numbers.h"

// Numbers some of each partition's positions from 1 with no gap, and is null at the others. Taking.java passes it.
struct Numbering {
    Numbers numbers;
    Marked present;
};

// Where a number's entry lies in a table that has a word for each position.
FUNCTION uint entry_of(Span partition, ulong number) { return partition.low + (uint)number - 1; }

// Makes the table of the position that has each number.
KERNEL(find_holders, Runs partitions; Numbers numbers; GLOBAL uint * holders;) {
    if (GRID_INDEX < count_of(in.partitions.rows)) {
        Span partition = run_around(in.partitions, GRID_INDEX);
        ulong number = number_at(in.numbers, GRID_INDEX).low;
        if (number - 1 < partition.high - partition.low) {
            in.holders[entry_of(partition, number)] = GRID_INDEX;
        }
    }
}

struct Indices {
    Numbers numbers;
    ulong from_end;
    ulong lenient;
    GLOBAL atomic_word* failed;
};

// Which of so many values a position's index names, or NO_ROW.
FUNCTION uint resolve(GLOBAL const Indices& indices, uint position, uint length) {
    Cell given = number_at(indices.numbers, position);
    ulong index = given.low + ((long)given.low < 0 && indices.from_end != 0 ? length : 0);
    fail_if(indices.failed, given.valid && index >= length && indices.lenient == 0);
    return given.valid && index < length ? (uint)index : NO_ROW;
}

// Of values that are no part of the table.
KERNEL(take_listed, Indices indices; Count rows; ulong length; GLOBAL uint * picks;) {
    if (GRID_INDEX < count_of(in.rows)) {
        in.picks[GRID_INDEX] = resolve(in.indices, GRID_INDEX, (uint)in.length);
    }
}

// `holders` is null if the values are all of a partition's, as they lie.
KERNEL(take_within, Indices indices; Runs partitions; Marked numbered; GLOBAL const uint* holders;
       GLOBAL uint * picks;) {
    if (GRID_INDEX < count_of(in.partitions.rows)) {
        Span partition = run_around(in.partitions, GRID_INDEX);
        uint index = resolve(in.indices, GRID_INDEX, marks_in(in.numbered, partition));
        uint entry = partition.low + index;
        in.picks[GRID_INDEX] = index == NO_ROW ? NO_ROW : in.holders == nullptr ? entry : in.holders[entry];
    }
}

// Picks the source that has each target's number. A lone source serves every target.
KERNEL(align, Runs partitions; Marked sources; GLOBAL const uint* holders; Numbering targets;
       GLOBAL atomic_word * failed; GLOBAL uint * picks;) {
    if (GRID_INDEX < count_of(in.partitions.rows)) {
        Span partition = run_around(in.partitions, GRID_INDEX);
        uint given = marks_in(in.sources, partition);
        fail_if(in.failed, given != 1 && given != marks_in(in.targets.present, partition));
        ulong target = number_at(in.targets.numbers, GRID_INDEX).low;
        ulong number = given == 1 && target != 0 ? 1 : target;
        in.picks[GRID_INDEX] = number - 1 < given ? in.holders[entry_of(partition, number)] : NO_ROW;
    }
}

// Makes the table, which starts as zeros, of the greatest source that names each target. The last positions go first,
// so that where many name one target nearly all of them only read it.
KERNEL(name_targets, Runs partitions; Numbers indices; Numbers sources; Marked targets; GLOBAL atomic_word * failed;
       GLOBAL atomic_word * named;) {
    uint rows = count_of(in.partitions.rows);
    if (GRID_INDEX >= rows) {
        return;
    }
    uint position = rows - 1 - GRID_INDEX;
    Span partition = run_around(in.partitions, position);
    Cell index = number_at(in.indices, position);
    bool in_range = index.low < marks_in(in.targets, partition);
    fail_if(in.failed, index.valid && !in_range);
    if (index.valid && in_range) {
        GLOBAL atomic_word* entry = in.named + entry_of(partition, index.low + 1);
        uint source = (uint)number_at(in.sources, position).low;
        uint known = ATOMIC_LOAD(entry);
        while (known < source && !ATOMIC_COMPARE_EXCHANGE(entry, &known, source)) {
        }
    }
}

KERNEL(read_targets, Runs partitions; Numbers targets; GLOBAL const uint* named; NewColumn sources;) {
    uint rows = count_of(in.partitions.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        Span partition = run_around(in.partitions, readable_row(place));
        ulong target = number_at(in.targets, readable_row(place)).low;
        uint source = target - 1 < partition.high - partition.low ? in.named[entry_of(partition, target)] : 0;
        store(in.sources, place, cell_of(source != 0, source - 1L));
    }
}
