// Lists the rows that pass, in order. It takes three dispatches, since one threadgroup may never wait for another.

// A thread for each row. `bits` has a bit for each thread.
KERNEL mark_rows(BUFFER(0, uint, bits) INPUT_BUFFERS POSITION) {
    DECLARE_INPUTS(in);
    uint row = GRID_INDEX;
    uint word = lanes_bits(row < row_count(in) && passes(in, row), row % LANE_COUNT);
    if (row % LANE_COUNT == 0) {
        bits[row / LANE_COUNT] = word;
    }
}

FUNCTION uint marks_at(GLOBAL const uint* bits, uint word, GLOBAL const Arguments* arguments) {
    return word * LANE_COUNT < arguments->rows ? bits[word] : 0;
}

// A thread for each word of `bits`, and a count for each threadgroup.
KERNEL count_marks(BUFFER(0, const uint, bits), BUFFER(1, uint, counts) INPUT_BUFFERS POSITION) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    GroupSum sum = group_sum((uint)count_bits32(marks_at(bits, GRID_INDEX, arguments)), THREAD_INDEX, scratch);
    if (THREAD_INDEX == 0) {
        counts[GROUP_INDEX] = sum.total;
    }
}

// A thread for each word of `bits`. A piece has so few counts that each group sums the earlier ones for itself.
KERNEL list_marks(BUFFER(0, const uint, bits), BUFFER(1, const uint, counts), BUFFER(2, uint, selected),
                  BUFFER(3, ulong, total) INPUT_BUFFERS POSITION) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    uint earlier = 0;
    for (uint group = THREAD_INDEX; group < GROUP_INDEX; group += GROUP_SIZE) {
        earlier += counts[group];
    }
    uint marks = marks_at(bits, GRID_INDEX, arguments);
    uint next = group_sum(earlier, THREAD_INDEX, scratch).total;
    next += group_sum((uint)count_bits32(marks), THREAD_INDEX, scratch).before;
    for (; marks != 0; marks &= marks - 1) {
        selected[next++] = GRID_INDEX * LANE_COUNT + (uint)java_numberOfTrailingZeros((int)marks);
    }
    if (GRID_INDEX == (arguments->rows - 1) / LANE_COUNT) {
        *total = next;
    }
}
