// Aggregates with no keys.

// A thread for each state. Neighbouring threads read neighbouring rows.
KERNEL(reduce, Inputs inputs; Count rows; ulong states; GLOBAL const NewColumn* outputs;) {
    Place place = place_of(GRID_INDEX, (uint)in.states);
    State state = empty_state();
    for (ulong row = place.row; place.live && row < count_of(in.rows); row += in.states) {
        if (passes(in.inputs, (uint)row)) {
            fold_row(in.inputs, (uint)row, state);
        }
    }
    store_state(state, in.outputs, place);
}
