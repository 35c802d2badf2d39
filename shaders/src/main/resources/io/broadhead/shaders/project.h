// Computes columns. Generated code defines
//
//     void store_columns(GLOBAL const Inputs& in, uint row, GLOBAL const NewColumn* out, Place place)

// A thread for each row.
KERNEL(project, Inputs inputs; Count rows; GLOBAL const NewColumn* outputs;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store_columns(in.inputs, readable_row(place), in.outputs, place);
    }
}
