// Finds windows of time, and lists their rows. Times ascend within each partition, with nulls last.
#include "offsets.h"
#include "terms.h"
#include "window/marked.h"
#include "window/numbers.h"

#define LATEST 0x7FFFFFFFFFFFFFFFL
#define EARLIEST (-LATEST - 1)

// The point just before or just after a time.
struct Instant {
    long time;
    bool is_after;
};

// A point that does not fit 64 bits lies beyond every time.
FUNCTION Instant instant_at(long time, long ticks, bool is_after) {
    Instant instant = {java_add(time, ticks), is_after};
    Instant beyond = {ticks > 0 ? LATEST : EARLIEST, ticks > 0};
    return Integers_addOverflows_JJ(time, ticks) ? beyond : instant;
}

FUNCTION long time_at(GLOBAL const Numbers& times, uint position) { return (long)number_at(times, position).low; }

FUNCTION bool is_before(GLOBAL const Numbers& times, uint position, Instant instant) {
    Cell time = number_at(times, position);
    return time.valid && ((long)time.low < instant.time || (instant.is_after && (long)time.low == instant.time));
}

// The first position of a partition that is not before an instant. Steps that double from a position `near` it bracket
// the answer, so the work follows the logarithm of its distance.
FUNCTION uint seek(GLOBAL const Numbers& times, Span partition, uint near, Instant instant) {
    bool forwards = is_before(times, near, instant);
    Span open = {forwards ? near + 1 : partition.low, forwards ? partition.high : near};
    for (uint step = 1; open.low < open.high; step += step < open.high - open.low ? step : 0) {
        uint half_way = (open.high - open.low) / 2;
        uint stride = step - 1 < half_way ? step - 1 : half_way;
        uint probe = forwards ? open.low + stride : open.high - 1 - stride;
        if (is_before(times, probe, instant)) {
            open.low = probe + 1;
        } else {
            open.high = probe;
        }
    }
    return open.low;
}

struct Closed {
    ulong holds_start;
    ulong holds_end;
};

// An end of each position's window: so many ticks from a time of its own.
struct Reach {
    Numbers from;
    long ticks;
};

// A thread for each position. With `from_start`, the end's ticks count from the start.
KERNEL(find_periods, Numbers times; Runs partitions; Reach start; Reach end; ulong from_start; Closed closed;
       GLOBAL Span * spans;) {
    uint position = GRID_INDEX;
    if (position >= count_of(in.partitions.rows)) {
        return;
    }
    Span span = {position, position};
    if (is_valid(in.times.column, position)) {
        Span partition = run_around(in.partitions, position);
        Instant start = instant_at(time_at(in.start.from, position), in.start.ticks, in.closed.holds_start == 0);
        long from = in.from_start != 0 ? start.time : time_at(in.end.from, position);
        span.low = seek(in.times, partition, position, start);
        uint high = seek(in.times, partition, position, instant_at(from, in.end.ticks, in.closed.holds_end != 0));
        span.high = high > span.low ? high : span.low;
    }
    in.spans[position] = span;
}

// Windows that start `every` ticks apart. The three lengths are each below 2^58.
struct Grid {
    Numbers times;
    Runs partitions;
    Reach origin;  // Where window 0 starts, as the first position of a partition has it.
    long every;
    long period;
    Closed closed;
    ulong has_earlier;  // Whether windows before number 0 count, back to the last that starts before the first time.
};

// The number of the first window that starts past a point, whose time counts from the origin.
FUNCTION long first_window_after(GLOBAL const Grid& grid, long time, bool is_after) {
    return java_floorDiv(is_after ? time : time - 1, grid.every) + 1;
}

// Some consecutive windows.
struct Opened {
    long first_start;
    ulong count;
};

// The windows whose first row is at a position. It fails where a boundary near it might not fit 64 bits.
FUNCTION Opened opened_by(GLOBAL const Grid& grid, uint position, GLOBAL atomic_word* failed) {
    Opened opened = {0, 0};
    if (!is_valid(grid.times.column, position)) {
        return opened;
    }
    uint first = run_around(grid.partitions, position).low;
    long time = time_at(grid.times, position);
    long earliest = time_at(grid.times, first);
    long margin = 2 * (grid.every + grid.period + java_abs(grid.origin.ticks));
    if (earliest < EARLIEST + margin || time > LATEST - margin || (ulong)time - (ulong)earliest > 3UL << 61) {
        fail_if(failed, true);
        return opened;
    }
    long origin = time_at(grid.origin.from, first) + grid.origin.ticks;
    bool holds_start = grid.closed.holds_start != 0;
    long end = first_window_after(grid, time - origin, holds_start);
    long number = position > first ? first_window_after(grid, time_at(grid.times, position - 1) - origin, holds_start)
                  : grid.has_earlier != 0 ? java_min(0L, end - 1)
                                          : 0;
    number = java_max(number, first_window_after(grid, time - origin - grid.period, grid.closed.holds_end == 0));
    opened.first_start = java_add(origin, java_multiply(number, grid.every));
    opened.count = (ulong)java_max(end - number, 0L);
    return opened;
}

// A thread for each position. A count too large for its word is still too large for a table.
KERNEL(count_opened, Grid grid; GLOBAL atomic_word * failed; GLOBAL uint * counts;) {
    if (GRID_INDEX < count_of(in.grid.partitions.rows)) {
        in.counts[GRID_INDEX] = (uint)java_min((long)opened_by(in.grid, GRID_INDEX, in.failed).count, 0xFFFFFFFFL);
    }
}

FUNCTION void store_boundary(GLOBAL const NewColumn& column, Place place, long time, GLOBAL atomic_word* failed) {
    fail_if(failed, column.layout == LAYOUT_INT && time != (int)time);
    store(column, place, cell_of(true, time));
}

// A thread for each window. `offsets` has the sums of the counts, and the boundaries have no validity.
KERNEL(find_grid, Grid grid; GLOBAL const uint* offsets; ulong count; GLOBAL atomic_word * failed; GLOBAL Span * spans;
       GLOBAL uint * anchors; NewColumn starts; NewColumn ends;) {
    Place place = place_of(GRID_INDEX, (uint)in.count);
    if (place.live) {
        uint low = item_at(in.offsets, count_of(in.grid.partitions.rows), place.row);
        long start = opened_by(in.grid, low, in.failed).first_start + (place.row - in.offsets[low]) * in.grid.every;
        Instant end = {start + in.grid.period, in.grid.closed.holds_end != 0};
        Span span = {low, seek(in.grid.times, run_around(in.grid.partitions, low), low, end)};
        in.spans[place.row] = span;
        in.anchors[place.row] = low;
        store_boundary(in.starts, place, start, in.failed);
        store_boundary(in.ends, place, end.time, in.failed);
    }
}

// Marks the first position of each period of the calendar, given the start of each position's. A thread for each.
KERNEL(mark_periods, Numbers starts; Runs partitions; GLOBAL uchar * marks;) {
    uint rows = count_of(in.partitions.rows);
    if (!lanes_are_past(GRID_INDEX, rows)) {
        Place place = place_of(GRID_INDEX, rows);
        bool opens = place.live && is_valid(in.starts.column, place.row) &&
                     (starts_run(in.partitions, place.row) ||
                      time_at(in.starts, place.row - 1) != time_at(in.starts, place.row));
        store_bit(in.marks, place, opens);
    }
}

// A thread for each period. It fails where the clocks go back past a midnight, so that a time lies after the end of
// the period that it truncates to.
KERNEL(span_periods, GLOBAL const uint* anchors; Count count; Runs partitions; Numbers times; Numbers starts;
       Numbers ends; GLOBAL atomic_word * failed; GLOBAL Span * spans;) {
    if (GRID_INDEX < count_of(in.count)) {
        uint low = in.anchors[GRID_INDEX];
        Instant past = {time_at(in.starts, low), true};
        Span span = {low, seek(in.starts, run_around(in.partitions, low), low, past)};
        fail_if(in.failed, time_at(in.times, span.high - 1) >= time_at(in.ends, GRID_INDEX));
        in.spans[GRID_INDEX] = span;
    }
}

// Windows in the order of their numbers.
struct Listing {
    GLOBAL const Span* spans;
    GLOBAL const uint* anchors;  // The position that stands for each.
    ulong spans_by_anchor;       // Whether a window's span lies at its anchor, rather than at its number.
    Count count;
};

FUNCTION uint anchor_of(GLOBAL const Listing& windows, uint id) {
    return windows.anchors == nullptr ? id : windows.anchors[id];
}

FUNCTION Span span_of(GLOBAL const Listing& windows, uint id) {
    return windows.spans[windows.spans_by_anchor != 0 ? anchor_of(windows, id) : id];
}

// A thread for each window. An empty one has its anchor as its one row.
KERNEL(measure_windows, Listing windows; GLOBAL uint * lengths; GLOBAL uchar * occupied;) {
    uint count = count_of(in.windows.count);
    if (!lanes_are_past(GRID_INDEX, count)) {
        Place place = place_of(GRID_INDEX, count);
        Span span = span_of(in.windows, readable_row(place));
        store_bit(in.occupied, place, span.low < span.high);
        if (place.live) {
            in.lengths[place.row] = span.low < span.high ? span.high - span.low : 1;
        }
    }
}

// A thread for each row of each window. `offsets` has the sums of the lengths.
KERNEL(list_members, Listing windows; GLOBAL const uint* offsets; ulong count; GLOBAL uint * ids;
       GLOBAL uint * positions;) {
    if (GRID_INDEX < in.count) {
        uint id = item_at(in.offsets, count_of(in.windows.count), GRID_INDEX);
        Span span = span_of(in.windows, id);
        in.ids[GRID_INDEX] = id;
        in.positions[GRID_INDEX] =
            span.low < span.high ? span.low + GRID_INDEX - in.offsets[id] : anchor_of(in.windows, id);
    }
}
