// Finds things in pages. Page.java in the engine says what they hold, and PageList.java passes them.
//
// The host has checked that each page's runs and bytes lie in its buffer and suffice for its values. Whatever is
// decoded from them is checked before it is followed.
#include "terms.h"

enum Encoding {
    ENCODING_PLAIN,
    ENCODING_SIZED,
    ENCODING_SPLIT,
    ENCODING_NUMBERS,
    ENCODING_CODES,
    ENCODING_DELTAS,
    ENCODING_DELTA_LENGTHS,
    ENCODING_DELTA_PREFIXES
};

struct Run {
    uint first;
    uint offset;
    uint width;
    uint base_low;
    uint base_high;
};

struct RunTable {
    ulong offset;
    ulong count;
    ulong origin;
};

// Consecutive rows of one page.
struct Page {
    ulong first_row;  // Among the rows of its list.
    ulong rows_before;
    ulong values_before;
    ulong place;    // Where its dictionary's entries start, or else its own values, in what was decoded before.
    ulong entries;  // How many its dictionary has.
    ulong encoding;
    ulong form;
    ulong width;
    ulong values;
    GLOBAL const uchar* buffer;
    ulong text;  // The buffer's index.
    ulong start;
    ulong size;
    RunTable levels;
    RunTable runs;
    RunTable prefixes;
};

struct Pages {
    GLOBAL const Page* list;
    ulong count;
    ulong rows;
};

FUNCTION GLOBAL const Page& page_of(GLOBAL const Pages& pages, uint row) {
    uint low = 0;
    for (uint high = (uint)pages.count; high - low > 1;) {
        uint middle = (low + high) / 2;
        if (pages.list[middle].first_row <= row) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return pages.list[low];
}

FUNCTION GLOBAL const Run& run_of(GLOBAL const Page& page, GLOBAL const RunTable& table, uint index) {
    GLOBAL const Run* run = (GLOBAL const Run*)(page.buffer + table.offset);
    for (uint count = (uint)table.count; count > 1; count -= count / 2) {
        run += run[count / 2].first <= index ? count / 2 : 0;
    }
    return *run;
}

// Up to 64 bits of a buffer of whole words. It reads only the words that hold them.
FUNCTION ulong bits_from(GLOBAL const uchar* buffer, ulong first, uint count) {
    if (count == 0) {
        return 0;
    }
    GLOBAL const uint* words = (GLOBAL const uint*)buffer + first / 32;
    uint shift = (uint)(first % 32);
    ulong bits = words[0] >> shift;
    if (shift + count > 32) {
        bits |= (ulong)words[1] << (32 - shift);
    }
    if (shift + count > 64) {
        bits |= (ulong)words[2] << (64 - shift);
    }
    return bits & (~0UL >> (64 - count));
}

FUNCTION ulong number_at(GLOBAL const Page& page, GLOBAL const RunTable& table, uint index) {
    GLOBAL const Run& run = run_of(page, table, index);
    ulong first = 8 * (table.origin + run.offset) + (ulong)(index - run.first) * run.width;
    return ((ulong)run.base_high << 32 | run.base_low) + bits_from(page.buffer, first, run.width);
}

// The bytes of a stored value, which lie `stride` apart.
struct Span {
    bool valid;
    byte_array text;
    uint offset;
    uint length;
    uint stride;
};

// Some of the bytes of a page's values. It is valid if they lie among them.
FUNCTION Span span_of(GLOBAL const Page& page, ulong offset, ulong length) {
    Span span = {
        offset + length <= page.size, {page.buffer, (uint)page.text}, (uint)(page.start + offset), (uint)length, 1};
    return span;
}

// The bytes of a page's value, where `offsets` has summed the lengths of the page's from `first` on.
FUNCTION Span span_by_offsets(GLOBAL const Page& page, GLOBAL const uint* offsets, ulong first, uint index) {
    return span_of(page, offsets[first + index] - offsets[first], offsets[first + index + 1] - offsets[first + index]);
}
