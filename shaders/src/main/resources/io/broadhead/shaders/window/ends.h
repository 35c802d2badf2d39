// The functions that need only to know where the values are: counts, shifts, fills and interpolation. Each kernel has a
// thread for each result.
#include "window/frames.h"
#include "window/numbers.h"

KERNEL(count_samples, Sampled windows; NewColumn counts;) {
    uint count = count_of(in.windows.frames.count);
    if (!lanes_are_past(GRID_INDEX, count)) {
        Place place = place_of(GRID_INDEX, count);
        Window window = window_of(in.windows, place);
        store(in.counts, LAYOUT_LONG, place, cell_of(window.has_result, (long)window.samples));
    }
}

// Picks the first or the last of the candidates in each window.
KERNEL(pick_ends, Sampled windows; Marked candidates; ulong last; GLOBAL uint * picks;) {
    Place place = place_of(GRID_INDEX, count_of(in.windows.frames.count));
    if (place.live) {
        Window window = window_of(in.windows, place);
        uint first = marks_before(in.candidates, window.span.low);
        uint end = marks_before(in.candidates, window.span.high);
        in.picks[place.row] =
            window.has_result && first < end ? nth_mark(in.candidates, in.last != 0 ? end - 1 : first) : NO_ROW;
    }
}

// The nearest values on the two sides of a position, of which both are itself if it holds one.
struct Gap {
    uint before;
    uint after;
    bool is_closed;
};

FUNCTION Gap gap_around(GLOBAL const Runs& partitions, GLOBAL const Marked& present, Place place) {
    Gap gap = {place.row, place.row, place.live};
    if (place.live && !is_marked(present, place.row)) {
        Span partition = run_around(partitions, place.row);
        uint earlier = marks_before(present, place.row);
        gap.is_closed =
            earlier > marks_before(present, partition.low) && earlier < marks_before(present, partition.high);
        if (gap.is_closed) {
            gap.before = nth_mark(present, earlier - 1);
            gap.after = nth_mark(present, earlier);
        }
    }
    return gap;
}

KERNEL(pick_nearer, Runs partitions; Marked present; GLOBAL uint * picks;) {
    Place place = place_of(GRID_INDEX, count_of(in.partitions.rows));
    if (place.live) {
        Gap gap = gap_around(in.partitions, in.present, place);
        uint nearer = place.row - gap.before < gap.after - place.row ? gap.before : gap.after;
        in.picks[place.row] = gap.is_closed ? nearer : NO_ROW;
    }
}

// `places` is null where each value lies at its position.
FUNCTION f64 distance_between(GLOBAL const Numbers* places, uint from, uint to) {
    if (places == nullptr) {
        return real_of(to - from);
    }
    Cell start = number_at(*places, from);
    Cell end = number_at(*places, to);
    return places->kind == NUMBERS_FLOATS ? real_of(end) - real_of(start)
                                          : Wide_toDouble_JJ((long)(end.low - start.low), 0L);
}

FUNCTION Cell on_line(GLOBAL const Numbers& values, GLOBAL const Numbers* places, Gap gap, uint position) {
    Cell start = number_at(values, gap.before);
    if (gap.before == gap.after) {
        return start;
    }
    f64 length = distance_between(places, gap.before, gap.after);
    f64 share = length == real_of(0U) ? real_of(0U) : distance_between(places, gap.before, position) / length;
    return cell_of(true, Floats_between_DDD(real_of(start), real_of(number_at(values, gap.after)), share));
}

KERNEL(interpolate, Runs partitions; Marked present; Numbers values; GLOBAL const Numbers* places; NewColumn filled;) {
    uint rows = count_of(in.partitions.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        Gap gap = gap_around(in.partitions, in.present, place);
        Cell cell = gap.is_closed ? on_line(in.values, in.places, gap, place.row) : null_cell();
        store(in.filled, LAYOUT_LONG, place, cell);
    }
}
