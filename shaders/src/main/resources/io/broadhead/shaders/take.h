// Copies what a column has for each row, through its picks. Each kernel has a thread for each row.
#include "new_column.h"

// Copies rows as they are stored, so the result shares the dictionary or the text.
KERNEL(take_rows, Column from; NewColumn to; Count rows;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store(in.to, place, load_stored(in.from, layout_of(in.from), readable_row(place)));
    }
}

// Copies the values themselves, so the result has no dictionary.
KERNEL(decode_rows, Column from; Count rows; NewColumn to;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store(in.to, place, load(in.from, readable_row(place)));
    }
}

KERNEL(take_validity, Column from; Count rows; GLOBAL uchar * marks;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store_bit(in.marks, place, is_valid(in.from, readable_row(place)));
    }
}

// Gives each row the word of its entry in a dictionary, or the entry's number if `of_entries` is null.
KERNEL(follow_codes, Column from; Count rows; GLOBAL const uint* of_entries; ulong of_null; GLOBAL uint * words;) {
    if (GRID_INDEX < count_of(in.rows)) {
        Cell code = load_stored(in.from, LAYOUT_INT, GRID_INDEX);
        uint word = (uint)(code.valid ? code.low : in.of_null);
        in.words[GRID_INDEX] = code.valid && in.of_entries != nullptr ? in.of_entries[word] : word;
    }
}
