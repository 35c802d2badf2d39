// Computes a projection. Generated code defines FILTERED, which says whether `selected` lists the rows.

// A thread for each row of the output. Those past the end repeat the first.
KERNEL project(OUTPUT_BUFFERS, BUFFER(2, const uint, selected) INPUT_BUFFERS POSITION) {
    DECLARE_INPUTS(in);
    DECLARE_OUTPUTS(out);
    uint index = has_row(out) ? out.row : 0;
    store_columns(in, FILTERED ? selected[index] : index, out);
}
