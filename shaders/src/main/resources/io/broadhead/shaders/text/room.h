// Computes columns whose terms write. Each row has a room of its own, in which its writers follow one another.
//
// A row that finds its room too small goes on with empty strings and raises no failure. It asks for more, and
// Rooms.java runs the kernel again.
#include "text/piece.h"

// Texts.SLACK: a writer may leave rubbish in so many bytes after those that it claimed.
#define ROOM_SLACK 32L

// More than all the rooms of a piece may have together.
#define TOO_MUCH_ROOM 0x80000000L

struct Rooms {
    GLOBAL uchar* bytes;        // Not const, which would tell Metal that the kernel never writes them.
    GLOBAL const uint* starts;  // One for each row and one more, or null if every room is empty.
    GLOBAL uint* wanted;        // As many.
};

struct Room {
    byte_array bytes;
    long start;
    long size;
    long used;
    long reach;  // The size that would have sufficed so far.
};

FUNCTION Room room_of(GLOBAL const Rooms& rooms, GLOBAL const Piece& piece, uint index) {
    Room room = {{rooms.bytes, ROOM_TEXT}, 0, 0, 0, 0};
    if (rooms.starts != nullptr && index < piece.count) {
        room.start = rooms.starts[index];
        room.size = rooms.starts[index + 1] - room.start;
    }
    return room;
}

FUNCTION bool suffices(PRIVATE const Room& room) { return room.reach <= room.size; }

// Whether writers may run, which need so many bytes. They are not to run if that is negative.
FUNCTION bool claim(PRIVATE Room& room, long bytes) {
    if (bytes < 0) {
        return false;
    }
    long end = room.used + java_min(bytes, TOO_MUCH_ROOM);
    room.reach = java_max(room.reach, end + ROOM_SLACK);
    room.used = suffices(room) ? room.used : end;
    return suffices(room);
}

FUNCTION int next_byte(PRIVATE const Room& room) { return (int)(room.start + room.used); }

// Keeps what was written up to `end`, and gives its span.
FUNCTION long keep(PRIVATE Room& room, int end) {
    long start = next_byte(room);
    room.used = end - room.start;
    return (start << 32) | (end - start);
}

// The writers after one that did not run have claimed room for an empty string, so half is added for them.
FUNCTION uint size_wanted(PRIVATE const Room& room) {
    return (uint)(suffices(room) ? room.size : java_min(room.reach + room.reach / 2, TOO_MUCH_ROOM));
}

// Defines a kernel with a thread for each row of a piece and one more. `store_columns` is as in project.h, with a last
// parameter `PRIVATE Room& room`.
#define WRITE_KERNEL(name, store_columns)                                                     \
    KERNEL(name, Inputs inputs; Piece piece; Rooms rooms; GLOBAL const NewColumn* outputs;) { \
        Room room = room_of(in.rooms, in.piece, GRID_INDEX);                                  \
        uint end = end_of(in.piece);                                                          \
        Place place = place_of((uint)in.piece.first + GRID_INDEX, end);                       \
        if (!lanes_are_past(place.row, end)) {                                                \
            store_columns(in.inputs, readable_row(place), in.outputs, place, room);           \
        }                                                                                     \
        if (GRID_INDEX <= in.piece.count) {                                                   \
            in.rooms.wanted[GRID_INDEX] = place.live ? size_wanted(room) : 0U;                \
        }                                                                                     \
    }
