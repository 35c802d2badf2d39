// Reads which positions are marked, and the runs that marks start. Each question takes a constant time.

// The positions from `low` up to `high`.
struct Span {
    uint low;
    uint high;
};

// Marked.java passes it.
struct Marked {
    GLOBAL const uint* bits;    // Null if every position is marked.
    GLOBAL const uint* before;  // How many marks come before each word of bits.
    GLOBAL const uint* listed;  // The marked positions, for the kernels that call `nth_mark`.
    Count count;
};

FUNCTION bool is_marked(GLOBAL const Marked& marks, uint position) {
    return marks.bits == nullptr || ((marks.bits[position / LANE_COUNT] >> (position % LANE_COUNT)) & 1) != 0;
}

// The position may be one past the last.
FUNCTION uint marks_before(GLOBAL const Marked& marks, uint position) {
    if (marks.bits == nullptr || position == 0) {
        return position;
    }
    uint word = (position - 1) / LANE_COUNT;
    return marks.before[word] + (uint)count_bits32(marks.bits[word] << ((word + 1) * LANE_COUNT - position));
}

FUNCTION uint marks_in(GLOBAL const Marked& marks, Span span) {
    return marks_before(marks, span.high) - marks_before(marks, span.low);
}

// The position of the mark that has `n` before it.
FUNCTION uint nth_mark(GLOBAL const Marked& marks, uint n) { return marks.bits == nullptr ? n : marks.listed[n]; }

// Cuts all positions into runs, such as partitions or ties. Runs.java passes it.
struct Runs {
    Marked starts;  // It has no bits if there is only one run.
    Count rows;
};

FUNCTION bool starts_run(GLOBAL const Runs& runs, uint position) {
    return runs.starts.bits == nullptr ? position == 0 : is_marked(runs.starts, position);
}

// How many runs come before the one that holds a position.
FUNCTION uint run_number(GLOBAL const Runs& runs, uint position) {
    return runs.starts.bits == nullptr ? 0 : marks_before(runs.starts, position + 1) - 1;
}

FUNCTION Span run_around(GLOBAL const Runs& runs, uint position) {
    Span run = {0, count_of(runs.rows)};
    if (runs.starts.bits != nullptr) {
        uint number = run_number(runs, position);
        run.low = nth_mark(runs.starts, number);
        run.high = number + 1 < count_of(runs.starts.count) ? nth_mark(runs.starts, number + 1) : run.high;
    }
    return run;
}
