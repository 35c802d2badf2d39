// Turns keys into unsigned words, finds which bits of those tell rows apart, and packs these bits together.
#include "sort/keys.h"

enum KeyPart { PART_NULLS, PART_FIRST, PART_SECOND, PART_LENGTH };

struct KeyWord {
    SortKey key;
    ulong part;
};

// A word that orders rows as that part of their key does. A null has only the word that parts nulls from values.
FUNCTION Cell key_word(GLOBAL const KeyWord& word, uint row) {
    if (word.part == PART_NULLS) {
        return cell_of(true, is_valid(word.key.column, row) == (word.key.nulls_first != 0));
    }
    Cell cell = load(word.key.column, row);
    bool first = word.part == PART_FIRST;
    ulong ascending = cell.high;
    if (word.part != PART_LENGTH) {
        ascending = cell.is_text ? text_order_word(cell, first ? 0 : 8)
                    : first      ? number_order_word(word.key, cell)
                                 : cell.low;
    }
    return cell_of(cell.valid, (long)(word.key.descending != 0 ? ~ascending : ascending));
}

struct Extent {
    ulong least;
    ulong greatest;
    ulong set_in_any;
    ulong set_in_all;
};

FUNCTION Extent joined(Extent a, Extent b) {
    Extent both = {a.least < b.least ? a.least : b.least, a.greatest > b.greatest ? a.greatest : b.greatest,
                   a.set_in_any | b.set_in_any, a.set_in_all & b.set_in_all};
    return both;
}

// The threads share the rows out, and each threadgroup gives the extent of its own.
KERNEL(measure_word, KeyWord word; Count rows; ulong threads; GLOBAL Extent * extents;) {
    SHARED_VARIABLE Extent extents[GROUP_SIZE];
    Extent own = {~0UL, 0, 0, ~0UL};
    uint rows = count_of(in.rows);
    for (uint row = GRID_INDEX; row < rows; row += (uint)in.threads) {
        Cell word = key_word(in.word, row);
        if (word.valid) {
            Extent lone = {word.low, word.low, word.low, word.low};
            own = joined(own, lone);
        }
    }
    for (uint distance = GROUP_SIZE / 2; distance > 0; distance /= 2) {
        if (THREAD_INDEX >= distance && THREAD_INDEX < 2 * distance) {
            extents[THREAD_INDEX] = own;
        }
        BARRIER();
        if (THREAD_INDEX < distance) {
            own = joined(own, extents[THREAD_INDEX + distance]);
        }
    }
    if (THREAD_INDEX == 0) {
        in.extents[GROUP_INDEX] = own;
    }
}

// The bits under `mask` of a word less `base`.
struct Field {
    KeyWord word;
    ulong base;
    ulong mask;
};

// Shifts the bits under a mask into the low end of `packed`, a run of them at a time. There are at most 32.
FUNCTION ulong with_bits(ulong packed, ulong word, ulong mask) {
    while (mask != 0) {
        int gap = leading_zeros(mask);
        int run = leading_zeros(~(mask << gap));
        packed = packed << run | word << gap >> (64 - run);
        word = word << gap << run;
        mask = mask << gap << run;
    }
    return packed;
}

// A thread for each of the listed rows, or for each row if there is no list.
KERNEL(pack_fields, GLOBAL const Field* fields; ulong count; GLOBAL const uint* listed; ulong rows;
       GLOBAL uint * packed;) {
    if (GRID_INDEX < in.rows) {
        uint row = in.listed == nullptr ? GRID_INDEX : in.listed[GRID_INDEX];
        ulong packed = 0;
        for (uint i = 0; i < in.count; i++) {
            Cell word = key_word(in.fields[i].word, row);
            packed = with_bits(packed, word.valid ? word.low - in.fields[i].base : 0, in.fields[i].mask);
        }
        in.packed[GRID_INDEX] = (uint)packed;
    }
}
