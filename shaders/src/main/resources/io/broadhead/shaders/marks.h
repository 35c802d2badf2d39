// Lists the rows whose bits are set, in order. The bits past the last row in its word are clear.

// A thread for each word that there may be.
KERNEL(count_marks, GLOBAL const uint* marks; Count rows; GLOBAL uint * counts;) {
    ulong first_row = (ulong)GRID_INDEX * LANE_COUNT;
    if (first_row < in.rows.most) {
        in.counts[GRID_INDEX] = first_row < count_of(in.rows) ? (uint)count_bits32(in.marks[GRID_INDEX]) : 0;
    }
}

// A thread for each row.
KERNEL(list_marks, GLOBAL const uint* marks; Count rows; GLOBAL const uint* before; GLOBAL uint * listed;) {
    uint row = GRID_INDEX;
    if (row < count_of(in.rows)) {
        uint word = in.marks[row / LANE_COUNT];
        uint bit = 1U << (row % LANE_COUNT);
        if ((word & bit) != 0) {
            in.listed[in.before[row / LANE_COUNT] + (uint)count_bits32(word & (bit - 1))] = row;
        }
    }
}
