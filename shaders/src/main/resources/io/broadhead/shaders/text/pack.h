// Moves the long strings of a new column out of their rooms, into a text with no gaps.
// Each kernel has a thread for each row of a piece.
#include "new_column.h"
#include "text/piece.h"

// A view of a long string.
struct LongView {
    uint length;
    uint prefix;
    uint text;
    uint offset;
};

FUNCTION GLOBAL LongView* views_of(GLOBAL const NewColumn& column, GLOBAL const Piece& piece) {
    return (GLOBAL LongView*)column.values + piece.first;
}

FUNCTION uint bytes_in_room(GLOBAL const LongView& view) {
    return view.length > INLINE_BYTES && view.text == ROOM_TEXT ? view.length : 0U;
}

KERNEL(measure_text, NewColumn column; Piece piece; GLOBAL uint * lengths;) {
    if (GRID_INDEX < in.piece.count) {
        bool live = in.piece.first + GRID_INDEX < end_of(in.piece);
        in.lengths[GRID_INDEX] = live ? bytes_in_room(views_of(in.column, in.piece)[GRID_INDEX]) : 0U;
    }
}

// 32 threads copy each of their 32 strings together, so that neighbours touch neighbouring bytes.
KERNEL(move_text, NewColumn column; Piece piece; GLOBAL const uchar* rooms; GLOBAL const uint* starts;
       GLOBAL uchar * text; ulong number;) {
    GLOBAL LongView* views = views_of(in.column, in.piece);
    uint end = end_of(in.piece);
    uint lane = THREAD_INDEX % LANE_COUNT;
    for (uint i = GRID_INDEX - lane; i < GRID_INDEX - lane + LANE_COUNT && in.piece.first + i < end; i++) {
        uint length = bytes_in_room(views[i]);
        uint from = views[i].offset;
        uint to = in.starts[i];
        for (uint at = lane; at < length; at += LANE_COUNT) {
            in.text[to + at] = in.rooms[from + at];
        }
    }
    BARRIER();
    if (in.piece.first + GRID_INDEX < end && bytes_in_room(views[GRID_INDEX]) > 0) {
        views[GRID_INDEX].text = (uint)in.number;
        views[GRID_INDEX].offset = in.starts[GRID_INDEX];
    }
}
