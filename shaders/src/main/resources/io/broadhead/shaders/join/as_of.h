// Finds for each left row the right row that is closest in time. The right rows with one key are sorted by time, with
// NaN and nulls last. A time is a Float64 or an integer.
#include "join/bisect.h"

struct Search {
    SortKey times;  // The right's, sorted.
    ulong looks_back;
    ulong looks_ahead;
    ulong exact;      // Whether a row at the same time matches.
    ulong tolerance;  // As `distance_between` gives it.
};

struct Match {
    bool found;
    uint place;
    ulong distance;
};

FUNCTION bool is_time(GLOBAL const SortKey& times, Cell time) {
    return time.valid && (times.floats == NO_FLOATS || !soft_is_nan(time.low));
}

// An unsigned word that grows with the distance between two times. Equal infinities are no distance apart.
FUNCTION ulong distance_between(GLOBAL const SortKey& times, Cell earlier, Cell later) {
    ulong steps = number_order_word(times, later) - number_order_word(times, earlier);
    return times.floats == NO_FLOATS || steps == 0 ? steps : bits_of(f64_of_bits(later.low) - f64_of_bits(earlier.low));
}

// The last of the latest rows before a time.
FUNCTION Match match_before(GLOBAL const Search& search, Range range, Cell time) {
    uint end = search.looks_back != 0 ? bisect(search.times, range, time, search.exact != 0) : range.from;
    Match match = {end > range.from, end - 1, 0};
    if (match.found) {
        match.distance = distance_between(search.times, load(search.times.column, match.place), time);
    }
    return match;
}

// The first of the earliest rows after a time.
FUNCTION Match match_after(GLOBAL const Search& search, Range range, Cell time) {
    Match match = {false, search.looks_ahead != 0 ? bisect(search.times, range, time, search.exact == 0) : range.to, 0};
    if (match.place < range.to) {
        Cell later = load(search.times.column, match.place);
        match.found = is_time(search.times, later);
        match.distance = distance_between(search.times, time, later);
    }
    return match;
}

// A thread for each left row. With no `ranges`, each has all of the right's `listed` rows to choose from.
KERNEL(match_times, Search search; GLOBAL const uint* listed; Count listed_count; GLOBAL const Range* ranges;
       Column times; Count rows; GLOBAL uint * partners;) {
    uint row = GRID_INDEX;
    if (row >= count_of(in.rows)) {
        return;
    }
    Cell time = load(in.times, row);
    Range range = {0, 0};
    if (is_time(in.search.times, time)) {
        range.from = in.ranges == nullptr ? 0 : in.ranges[row].from;
        range.to = in.ranges == nullptr ? count_of(in.listed_count) : in.ranges[row].to;
    }
    Match best = match_before(in.search, range, time);
    Match after = match_after(in.search, range, time);
    if (after.found && (!best.found || after.distance < best.distance)) {
        best = after;
    }
    in.partners[row] = best.found && best.distance <= in.search.tolerance ? in.listed[best.place] : NO_ROW;
}
