// The quantile of each window of floats.
//
// A narrow window is searched as it lies. For wider ones the values are ranked, and the ranks go into a wavelet matrix:
// for each bit from the highest, a row marks the ranks in which it is set, and these then move behind the others. A
// window is a span in every row, so its nth least rank takes a step for each bit, however wide it is.
#include "window/frames.h"
#include "window/numbers.h"

// Above the key of any value.
#define NO_KEY 0x7FFFFFFFFFFFFFFFL

// Gives each value that counts a key that orders it, with NaN the greatest. A thread for each position.
KERNEL(make_keys, Numbers values; Count rows; ulong skips_nans; GLOBAL long* keys; GLOBAL uchar * counted;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        Cell value = number_at(in.values, readable_row(place));
        bool counts = value.valid && !(in.skips_nans != 0 && java_isNaN(real_of(value)));
        store_bit(in.counted, place, counts);
        if (place.live) {
            in.keys[place.row] = counts ? Floats_orderKey_DJ(real_of(value), (long)bits_of(not_a_number())) : NO_KEY;
        }
    }
}

// A thread for each rank.
KERNEL(mark_bit, GLOBAL const uint* ranks; Count rows; ulong bit; GLOBAL uchar * marks;) {
    uint rows = count_of(in.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        store_bit(in.marks, place, ((in.ranks[readable_row(place)] >> in.bit) & 1) != 0);
    }
}

// Where the marked or the unmarked ranks from an index on start in the next row.
FUNCTION uint moved(GLOBAL const Marked& row, uint rows, bool marked, uint index) {
    uint before = marks_before(row, index);
    return marked ? rows - count_of(row.count) + before : index - before;
}

// A thread for each rank.
KERNEL(move_ranks, GLOBAL const uint* ranks; Count rows; Marked row; GLOBAL uint * next;) {
    uint rows = count_of(in.rows);
    if (GRID_INDEX < rows) {
        in.next[moved(in.row, rows, is_marked(in.row, GRID_INDEX), GRID_INDEX)] = in.ranks[GRID_INDEX];
    }
}

struct Ordered {
    GLOBAL const long* keys;
    Count rows;
    GLOBAL const uint* by_rank;  // The position of each rank, or null if the windows are narrow.
    GLOBAL const Marked* matrix;
    ulong bits;
};

FUNCTION long nth_by_counting(GLOBAL const long* keys, Span span, uint n) {
    long least = NO_KEY;
    for (uint candidate = span.low; candidate < span.high; candidate++) {
        uint at_most = 0;
        for (uint other = span.low; other < span.high; other++) {
            at_most += keys[other] <= keys[candidate] ? 1 : 0;
        }
        least = at_most > n ? java_min(least, keys[candidate]) : least;
    }
    return least;
}

FUNCTION uint nth_rank(GLOBAL const Ordered& values, Span span, uint n) {
    uint rows = count_of(values.rows);
    uint rank = 0;
    for (uint bit = 0; bit < values.bits; bit++) {
        uint clear = span.high - span.low - marks_in(values.matrix[bit], span);
        bool set = n >= clear;
        n -= set ? clear : 0;
        rank = 2 * rank + (set ? 1 : 0);
        span.low = moved(values.matrix[bit], rows, set, span.low);
        span.high = moved(values.matrix[bit], rows, set, span.high);
    }
    return rank;
}

// The value of a window that has `n` before it in ascending order.
FUNCTION f64 nth_least(GLOBAL const Ordered& values, Span span, uint n) {
    long key = values.by_rank == nullptr ? nth_by_counting(values.keys, span, n)
                                         : values.keys[values.by_rank[nth_rank(values, span, n)]];
    return f64_of_bits((ulong)Floats_flipNegative_J(key));
}

FUNCTION f64 value_at(GLOBAL const Ordered& values, Span span, f64 position) {
    uint index = (uint)to_long(position);
    f64 below = nth_least(values, span, index);
    f64 fraction = position - real_of(index);
    if (fraction == real_of(0U)) {
        return below;
    }
    return Floats_between_DDD(below, nth_least(values, span, index + 1), fraction);
}

// A thread for each window.
KERNEL(find_quantiles, Sampled windows; Ordered values; Marked counted; f64 q; ulong interpolation;
       NewColumn quantiles;) {
    uint results = count_of(in.windows.frames.count);
    if (!lanes_are_past(GRID_INDEX, results)) {
        Place place = place_of(GRID_INDEX, results);
        Window window = window_of(in.windows, place);
        uint count = marks_in(in.counted, window.span);
        Cell cell = null_cell();
        if (window.has_result && count > 0) {
            f64 position = Fractiles_position_DII(in.q, (int)in.interpolation, (int)count);
            cell = cell_of(true, value_at(in.values, window.span, position));
        }
        store(in.quantiles, LAYOUT_LONG, place, cell);
    }
}
