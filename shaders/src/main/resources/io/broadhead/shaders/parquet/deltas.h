// Turns differences into running sums, with one scan for all the pages of a column. Sums wrap, so a page's own are
// what is left once those of the pages before it are taken away. A scan leaves out the word at which it stands, so the
// arrays have one word more than there are values, and the kernels a thread for each word.
#include "parquet/pages.h"

// `highs` is null if the low halves are enough.
KERNEL(unpack_deltas, Pages pages; ulong of_prefixes; GLOBAL uint * lows; GLOBAL uint * highs;) {
    uint value = GRID_INDEX;
    if (value > in.pages.rows) {
        return;
    }
    ulong delta = 0;
    if (value < in.pages.rows) {
        GLOBAL const Page& page = page_of(in.pages, value);
        uint index = value - (uint)page.first_row;
        delta = in.of_prefixes != 0 ? number_at(page, page.prefixes, index) : number_at(page, page.runs, index);
    }
    in.lows[value] = (uint)delta;
    if (in.highs != nullptr) {
        in.highs[value] = (uint)(delta >> 32);
    }
}

// A sum of low halves that fell has wrapped, and so carries into the high half, which is not yet summed.
KERNEL(carry_deltas, GLOBAL const uint* lows; GLOBAL uint * highs; ulong values;) {
    if (GRID_INDEX < in.values) {
        in.highs[GRID_INDEX] += in.lows[GRID_INDEX + 1] < in.lows[GRID_INDEX] ? 1U : 0U;
    }
}

KERNEL(list_lengths, Pages pages; GLOBAL const uint* sums; GLOBAL uint * lengths; GLOBAL atomic_word * failure;) {
    uint value = GRID_INDEX;
    if (value < in.pages.rows) {
        GLOBAL const Page& page = page_of(in.pages, value);
        uint length = in.sums[value + 1] - in.sums[page.first_row];
        fail_if(in.failure, length > page.size);
        in.lengths[value] = length;
    } else if (value == in.pages.rows) {
        in.lengths[value] = 0;
    }
}
