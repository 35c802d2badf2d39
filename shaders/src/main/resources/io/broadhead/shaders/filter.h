// Marks the rows that pass. Generated code defines
//
//     bool passes(GLOBAL const Inputs& in, uint row)

// A thread for each row.
KERNEL(mark_rows, Inputs inputs; Count rows; GLOBAL uchar * marks;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store_bit(in.marks, place, place.live && passes(in.inputs, place.row));
    }
}
