// Moves long strings into a text with no gaps: all of a column's, or those that lie in rooms. Each kernel has a thread
// for each row, of a piece if it takes one.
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

// With no texts, only the strings that lie in rooms move.
FUNCTION uint bytes_to_move(GLOBAL const LongView& view, GLOBAL const Text* texts) {
    return view.length > INLINE_BYTES && (texts != nullptr || view.text == ROOM_TEXT) ? view.length : 0U;
}

KERNEL(measure_long_strings, Column strings; Count rows; GLOBAL uint * lengths;) {
    if (GRID_INDEX < count_of(in.rows)) {
        ulong length = load(in.strings, LAYOUT_VIEW, GRID_INDEX).high;
        in.lengths[GRID_INDEX] = length > INLINE_BYTES ? (uint)length : 0;
    }
}

KERNEL(measure_rooms, NewColumn column; Piece piece; GLOBAL uint * lengths;) {
    if (GRID_INDEX < in.piece.count) {
        bool live = in.piece.first + GRID_INDEX < end_of(in.piece);
        in.lengths[GRID_INDEX] = live ? bytes_to_move(views_of(in.column, in.piece)[GRID_INDEX], nullptr) : 0U;
    }
}

// 32 threads copy each of their 32 strings together, so that neighbours touch neighbouring bytes.
KERNEL(move_text, NewColumn column; Piece piece; GLOBAL const uchar* rooms; GLOBAL const Text* texts;
       GLOBAL const uint* starts; GLOBAL uchar * text; ulong number;) {
    GLOBAL LongView* views = views_of(in.column, in.piece);
    uint end = end_of(in.piece);
    uint lane = THREAD_INDEX % LANE_COUNT;
    for (uint i = GRID_INDEX - lane; i < GRID_INDEX - lane + LANE_COUNT && in.piece.first + i < end; i++) {
        uint length = bytes_to_move(views[i], in.texts);
        GLOBAL const uchar* source = length > 0 && in.texts != nullptr ? in.texts[views[i].text].bytes : in.rooms;
        uint from = views[i].offset;
        uint to = in.starts[i];
        for (uint at = lane; at < length; at += LANE_COUNT) {
            in.text[to + at] = source[from + at];
        }
    }
    BARRIER();
    if (in.piece.first + GRID_INDEX < end && bytes_to_move(views[GRID_INDEX], in.texts) > 0) {
        views[GRID_INDEX].text = (uint)in.number;
        views[GRID_INDEX].offset = in.starts[GRID_INDEX];
    }
}
