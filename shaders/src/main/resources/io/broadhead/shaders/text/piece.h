// Rows whose text is made together.

// The number of the text that a view has while its bytes still lie in its row's room.
#define ROOM_TEXT 0xFFFFFFFFU

struct Piece {
    ulong first;  // A multiple of 32, so that no word of a bitmap is shared with another piece.
    ulong count;
    Count rows;  // Of the table, which may end before the piece does.
};

FUNCTION uint end_of(GLOBAL const Piece& piece) {
    return (uint)java_min((long)(piece.first + piece.count), (long)count_of(piece.rows));
}
