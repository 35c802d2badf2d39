// Rebuilds strings that each start with some bytes of the one before. No string waits for another: each of its bytes
// is in the suffix of the nearest string, itself or an earlier one, whose prefix stops short of that byte.
#include "parquet/pages.h"

#define FAN_OUT 16U

// A thread for each string, and one for the last word of `lengths`. The other kernels run only if none fails.
KERNEL(measure_strings, Pages pages; GLOBAL const uint* prefix_sums; GLOBAL const uint* suffix_offsets;
       GLOBAL uint * prefixes; GLOBAL uint * lengths; GLOBAL atomic_word * failure;) {
    uint value = GRID_INDEX;
    if (value < in.pages.rows) {
        GLOBAL const Page& page = page_of(in.pages, value);
        uint index = value - (uint)page.first_row;
        uint prefix = in.prefix_sums[value + 1] - in.prefix_sums[page.first_row];
        Span suffix = span_by_offsets(page, in.suffix_offsets, page.first_row, index);
        ulong before = in.prefix_sums[value] - in.prefix_sums[page.first_row];
        if (index > 0) {
            before += span_by_offsets(page, in.suffix_offsets, page.first_row, index - 1).length;
        }
        fail_if(in.failure, !suffix.valid || prefix > before);
        in.prefixes[value] = prefix;
        in.lengths[value] = prefix + suffix.length;
    } else if (value == in.pages.rows) {
        in.lengths[value] = 0;
    }
}

// A level of a tree whose leaves are the prefixes. A node holds the least of FAN_OUT nodes below it.
struct Level {
    GLOBAL const uint* least;
};

KERNEL(raise_level, GLOBAL const uint* below; GLOBAL uint * least; ulong nodes;) {
    if (GRID_INDEX < in.nodes) {
        uint least = ~0U;
        for (uint i = 0; i < FAN_OUT; i++) {
            uint child = in.below[GRID_INDEX * FAN_OUT + i];
            least = child < least ? child : least;
        }
        in.least[GRID_INDEX] = least;
    }
}

// The last string before this one whose prefix is shorter. There is one, since a page's first string has no prefix.
FUNCTION uint shorter_before(GLOBAL const Level* levels, uint value, uint prefix) {
    uint level = 0;
    uint node = value;
    do {
        for (; node % FAN_OUT == 0; level++) {
            node /= FAN_OUT;
        }
        node--;
    } while (levels[level].least[node] >= prefix);
    while (level > 0) {
        level--;
        for (node = node * FAN_OUT + FAN_OUT - 1; levels[level].least[node] >= prefix;) {
            node--;
        }
    }
    return node;
}

KERNEL(link_strings, GLOBAL const Level* levels; GLOBAL uint * links; ulong values;) {
    if (GRID_INDEX < in.values) {
        uint prefix = in.levels[0].least[GRID_INDEX];
        in.links[GRID_INDEX] = prefix == 0 ? GRID_INDEX : shorter_before(in.levels, GRID_INDEX, prefix);
    }
}

// A thread for each string, which it writes from its end. Each link gives at least one byte.
KERNEL(rebuild_strings, Pages pages; GLOBAL const uint* prefixes; GLOBAL const uint* links;
       GLOBAL const uint* suffix_offsets; GLOBAL const uint* offsets; GLOBAL uchar * text;) {
    uint value = GRID_INDEX;
    if (value >= in.pages.rows) {
        return;
    }
    GLOBAL const Page& page = page_of(in.pages, value);
    GLOBAL uchar* out = in.text + in.offsets[value];
    uint end = in.offsets[value + 1] - in.offsets[value];
    for (uint giver = value; end > 0; giver = in.links[giver]) {
        uint prefix = in.prefixes[giver];
        Span suffix = span_by_offsets(page, in.suffix_offsets, page.first_row, giver - (uint)page.first_row);
        for (uint i = prefix; i < end; i++) {
            out[i] = page.buffer[suffix.offset + i - prefix];
        }
        end = prefix;
    }
}
