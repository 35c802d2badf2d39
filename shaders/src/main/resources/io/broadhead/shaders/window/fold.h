// Folds windows with any associative operation. The file that includes this one has defined
//
//     struct Fold    what it reads
//     struct State
//     State empty_state()
//     State state_at(GLOBAL const Fold& fold, uint position)
//     State joined(GLOBAL const Fold& fold, State earlier, State later)
//     Cell result_of(GLOBAL const Fold& fold, State state, uint samples, GLOBAL atomic_word* failed)
//
// The states of neighbouring positions are folded into nodes, and those into larger nodes. A window that starts with
// its partition is then a segmented scan back down these levels. Any other is the join of a few nodes from each. No
// value is ever taken out of a state, and no thread waits for another.
#include "window/frames.h"

// A node of a scan has 2^SCAN_BITS children, so that a thread has a byte of the results' validity.
#define SCAN_BITS 3U

// That of a tree has fewer, since a window may take all but one of them on each side.
#define TREE_BITS 2U

// A node folds 2^bits positions, but none from before the last partition that starts among them.
struct Level {
    GLOBAL State* nodes;  // Null for the positions themselves.
    ulong bits;
};

// With no validity the results are picks, and a null one is NO_ROW.
struct Results {
    NewColumn values;
    GLOBAL uchar* validity;
    GLOBAL atomic_word* failed;
};

FUNCTION State node_at(GLOBAL const Fold& fold, GLOBAL const Level& level, uint index) {
    if (level.nodes == nullptr) {
        return state_at(fold, index);
    }
    return level.nodes[index];
}

// The positions of a node. There are none past the last row.
FUNCTION Span positions_of(ulong bits, uint index, uint rows) {
    Span all = {0, rows};
    Span span = {clamped((long)index << bits, all), clamped((index + 1L) << bits, all)};
    return span;
}

// A thread for each node of `level`.
KERNEL(fold_level, Fold fold; Runs partitions; Level below; Level level;) {
    Span span = positions_of(in.level.bits, GRID_INDEX, count_of(in.partitions.rows));
    if (span.low < span.high) {
        uint start = clamped(run_around(in.partitions, span.high - 1).low, span);
        State state = empty_state();
        for (uint child = start >> in.below.bits; child <= (span.high - 1) >> in.below.bits; child++) {
            state = joined(in.fold, state, node_at(in.fold, in.below, child));
        }
        in.level.nodes[GRID_INDEX] = state;
    }
}

// `carries` is null at the top, where there is only one.
FUNCTION State carried_into(GLOBAL const State* carries, uint index) {
    if (carries == nullptr) {
        return empty_state();
    }
    return carries[index];
}

FUNCTION State continued(GLOBAL const Fold& fold, State earlier, bool restarts, State later) {
    if (restarts) {
        earlier = empty_state();
    }
    return joined(fold, earlier, later);
}

// Replaces each node with what comes before it: the fold from the last start of a partition. A thread for each parent.
KERNEL(carry_level, Fold fold; Runs partitions; GLOBAL const State* carries; Level level;) {
    uint rows = count_of(in.partitions.rows);
    Span parent = positions_of(in.level.bits + SCAN_BITS, GRID_INDEX, rows);
    if (parent.low == parent.high) {
        return;
    }
    State carry = carried_into(in.carries, GRID_INDEX);
    for (uint node = GRID_INDEX << SCAN_BITS; node <= (parent.high - 1) >> in.level.bits; node++) {
        Span span = positions_of(in.level.bits, node, rows);
        State own = in.level.nodes[node];
        in.level.nodes[node] = carry;
        bool restarts = run_around(in.partitions, span.high - 1).low >= span.low;
        carry = continued(in.fold, carry, restarts, own);
    }
}

// Stores a window's value, and says whether it has one.
FUNCTION bool store_result(GLOBAL const Fold& fold, State state, Window window, GLOBAL const Results& results,
                           Place place) {
    Cell cell = window.has_result ? result_of(fold, state, window.samples, results.failed) : null_cell();
    if (!cell.valid && results.validity == nullptr) {
        cell.low = NO_ROW;
    }
    store(results.values, place, cell);
    return cell.valid;
}

// The windows reach from each partition's start. A thread for each byte of the validity's whole words.
KERNEL(finish_scan, Fold fold; Sampled windows; GLOBAL const State* carries; Results results;) {
    uint rows = count_of(in.windows.frames.count);
    if (lanes_are_past(GRID_INDEX << SCAN_BITS, rows)) {
        return;
    }
    Span span = positions_of(SCAN_BITS, GRID_INDEX, rows);
    State state = carried_into(span.low < span.high ? in.carries : nullptr, GRID_INDEX);
    uint valid = 0;
    for (uint position = span.low; position < span.high; position++) {
        Place place = place_of(position, rows);
        Window window = window_of(in.windows, place);
        state = continued(in.fold, state, window.span.low == position, state_at(in.fold, position));
        valid |= store_result(in.fold, state, window, in.results, place) ? 1U << (position - span.low) : 0;
    }
    if (in.results.validity != nullptr) {
        in.results.validity[GRID_INDEX] = (uchar)valid;
    }
}

// Takes nodes from both ends until those that are left make whole parents, and at the top takes them all.
FUNCTION State fold_span(GLOBAL const Fold& fold, GLOBAL const Level* levels, uint top, Span span) {
    uint children = 1U << TREE_BITS;
    State left = empty_state();
    State right = empty_state();
    for (uint level = 0; span.low < span.high; level++) {
        while (span.low < span.high && (level == top || span.low % children != 0)) {
            left = joined(fold, left, node_at(fold, levels[level], span.low++));
        }
        while (span.low < span.high && span.high % children != 0) {
            right = joined(fold, node_at(fold, levels[level], --span.high), right);
        }
        span.low /= children;
        span.high /= children;
    }
    return joined(fold, left, right);
}

// A thread for each window.
KERNEL(fold_windows, Fold fold; Sampled windows; GLOBAL const Level* levels; ulong top; Results results;) {
    uint count = count_of(in.windows.frames.count);
    if (!lanes_are_past(GRID_INDEX, count)) {
        Place place = place_of(GRID_INDEX, count);
        Window window = window_of(in.windows, place);
        State state = window.has_result ? fold_span(in.fold, in.levels, (uint)in.top, window.span) : empty_state();
        bool valid = store_result(in.fold, state, window, in.results, place);
        if (in.results.validity != nullptr) {
            store_bit(in.results.validity, place, valid);
        }
    }
}
