// What unique rows need beside the numbering of keys. Each kernel has a thread for each row.
#include "hash/groups.h"
#include "new_column.h"

// `repeated` has a word for each group, which starts at zero. The rows of a large group mostly only read it.
KERNEL(flag_repeats, Groups groups; GLOBAL const uint* first_rows; Count rows; GLOBAL atomic_word * repeated;) {
    if (GRID_INDEX < count_of(in.rows)) {
        uint group = group_of(in.groups, GRID_INDEX);
        if (in.first_rows[group] != GRID_INDEX && peek(in.repeated + group) == 0) {
            ATOMIC_STORE(in.repeated + group, 1U);
        }
    }
}

KERNEL(mark_zeros, GLOBAL const uint* words; Count rows; GLOBAL uchar * marks;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store_bit(in.marks, place, in.words[readable_row(place)] == 0);
    }
}
