// Aggregates with no keys.

// A thread for each state of the output. Neighbouring threads read neighbouring rows.
KERNEL reduce(OUTPUT_BUFFERS INPUT_BUFFERS POSITION) {
    DECLARE_INPUTS(in);
    DECLARE_OUTPUTS(out);
    State state = empty_state();
    for (uint row = out.row; has_row(out) && row < row_count(in); row += (uint)shape->rows) {
        if (passes(in, row)) {
            fold_row(in, row, state);
        }
    }
    store_state(in, state, out);
}
