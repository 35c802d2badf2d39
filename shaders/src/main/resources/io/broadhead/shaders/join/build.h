// Fills a KeyIndex, and probes it with stored keys.
#include "join/index.h"

// A hash table is at most so full, unless that would take more slots than it has room for.
#define SLOTS_PER_ROW 4

struct KeyBounds {
    long least;
    long greatest;
};

FUNCTION KeyBounds no_bounds() {
    KeyBounds none = {(long)(TOP_BIT - 1), (long)TOP_BIT};
    return none;
}

FUNCTION KeyBounds widened(KeyBounds bounds, long least, long greatest) {
    KeyBounds both = {java_min(bounds.least, least), java_max(bounds.greatest, greatest)};
    return both;
}

// Gives the first thread the bounds of all the threads' bounds. Every thread must call it.
FUNCTION KeyBounds group_bounds(KeyBounds own, uint index, SHARED long* least, SHARED long* greatest) {
    for (uint threads = GROUP_SIZE / 2; threads > 0; threads /= 2) {
        if (index >= threads && index < 2 * threads) {
            least[index] = own.least;
            greatest[index] = own.greatest;
        }
        BARRIER();
        if (index < threads) {
            own = widened(own, least[index + threads], greatest[index + threads]);
        }
    }
    return own;
}

// Each of `groups` threadgroups writes the least and the greatest of some keys.
KERNEL(bound_keys, Keys keys; Count rows; ulong groups; GLOBAL long* bounds;) {
    SHARED_VARIABLE long least[GROUP_SIZE];
    SHARED_VARIABLE long greatest[GROUP_SIZE];
    KeyBounds own = no_bounds();
    for (uint row = GRID_INDEX; row < count_of(in.rows); row += (uint)in.groups * GROUP_SIZE) {
        Cell key = key_cell(in.keys.columns[0], row);
        if (key.valid) {
            own = widened(own, signed_key(in.keys, key), signed_key(in.keys, key));
        }
    }
    KeyBounds all = group_bounds(own, THREAD_INDEX, least, greatest);
    if (THREAD_INDEX == 0) {
        in.bounds[2 * GROUP_INDEX] = all.least;
        in.bounds[2 * GROUP_INDEX + 1] = all.greatest;
    }
}

// One threadgroup. With no bounds, the keys are hashed.
KERNEL(choose_shape, GLOBAL const long* bounds; ulong groups; Count rows; ulong room; GLOBAL IndexShape * shape;) {
    SHARED_VARIABLE long least[GROUP_SIZE];
    SHARED_VARIABLE long greatest[GROUP_SIZE];
    KeyBounds own = no_bounds();
    for (uint group = THREAD_INDEX; group < in.groups; group += GROUP_SIZE) {
        own = widened(own, in.bounds[2 * group], in.bounds[2 * group + 1]);
    }
    KeyBounds all = group_bounds(own, THREAD_INDEX, least, greatest);
    if (THREAD_INDEX == 0) {
        ulong distance = (ulong)all.greatest - (ulong)all.least;
        bool direct = all.least <= all.greatest && distance < in.room;
        long hashed = java_min((long)count_of(in.rows) * SLOTS_PER_ROW + 1, (long)in.room);
        in.shape->slots = direct ? distance + 1 : (ulong)hashed;
        in.shape->direct = direct ? 1 : 0;
        in.shape->least = (ulong)all.least;
    }
}

// The slot's owner, which is this row if it had none. The rows of a frequent key only read their slot.
FUNCTION uint claim(GLOBAL atomic_word* slot, uint row) {
    uint owner = ATOMIC_LOAD(slot);
    while (owner == NO_ROW) {
        if (ATOMIC_COMPARE_EXCHANGE(slot, &owner, row)) {
            return row;
        }
    }
    return owner;
}

FUNCTION uint insert_row(GLOBAL const KeyIndex& index, GLOBAL atomic_word* slots, uint row) {
    if (has_null_key(index.keys, row)) {
        return row;
    }
    if (index.shape->direct != 0) {
        return claim(slots + direct_slot(index, key_cell(index.keys.columns[0], row)), row);
    }
    for (uint slot = hashed_slot(index, hash_row(index.keys, row));; slot = next_slot(index, slot)) {
        uint owner = claim(slots + slot, row);
        if (owner == row || same_keys(index.keys, row, index.keys, owner)) {
            return owner;
        }
    }
}

// A thread for each held row. `slots` are the index's own. A row with a null key is its own owner.
KERNEL(insert_rows, KeyIndex index; GLOBAL atomic_word * slots; Count rows; GLOBAL uint * owners;
       GLOBAL atomic_word * repeats;) {
    uint row = GRID_INDEX;
    if (row < count_of(in.rows)) {
        uint owner = insert_row(in.index, in.slots, row);
        in.owners[row] = owner;
        if (owner != row && ATOMIC_LOAD(in.repeats) == 0) {
            ATOMIC_STORE(in.repeats, 1U);
        }
    }
}

// A thread for each probing row.
KERNEL(find_owners, KeyIndex index; Keys keys; Count rows; GLOBAL uint * owners;) {
    if (GRID_INDEX < count_of(in.rows)) {
        StoredProbe probe = {&in.keys, GRID_INDEX};
        in.owners[GRID_INDEX] = find_owner(in.index, probe);
    }
}
