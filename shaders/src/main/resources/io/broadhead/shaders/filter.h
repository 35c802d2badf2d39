// Marks the rows that pass.

// A thread tests several rows before it marks any, so that their loads are in flight together.
#define FILTER_ROWS 4U

// Defines a kernel around a generated `bool passes(GLOBAL const Inputs& in, uint row)`.
#define FILTER_KERNEL(name, passes)                                                                      \
    KERNEL(name, Inputs inputs; Count rows; GLOBAL uchar * marks;) {                                     \
        uint rows = count_of(in.rows);                                                                   \
        uint first = GROUP_INDEX * GROUP_SIZE * FILTER_ROWS + THREAD_INDEX;                              \
        if (!lanes_are_past(first, rows)) {                                                              \
            uint passed = 0;                                                                             \
            for (uint i = 0; i < FILTER_ROWS; i++) {                                                     \
                uint row = readable_row(place_of(first + i * GROUP_SIZE, rows));                         \
                passed |= passes(in.inputs, row) ? 1U << i : 0U;                                         \
            }                                                                                            \
            for (uint i = 0; i < FILTER_ROWS; i++) {                                                     \
                store_bit(in.marks, place_of(first + i * GROUP_SIZE, rows), ((passed >> i) & 1U) != 0U); \
            }                                                                                            \
        }                                                                                                \
    }
