// Finds a held row by its keys. KeyIndex.java passes the index, and build.h fills it.
#include "hash/keys.h"

// The device chooses it from the keys, so the host need not wait for them.
struct IndexShape {
    ulong slots;
    ulong direct;  // Whether a key's slot is its distance from the least, or else is found by hashing.
    ulong least;
};

// A slot holds NO_ROW or the owner of a key, which is any one of the rows that have it. A null key is in no slot.
struct KeyIndex {
    Keys keys;
    GLOBAL const IndexShape* shape;
    GLOBAL const uint* slots;
};

// The one integer key of an index, taken as signed whatever its type, so that values around zero lie together.
FUNCTION long signed_key(GLOBAL const Keys& keys, Cell key) {
    uint unused = unused_bits(layout_of(keys.columns[0].column));
    return (long)(key.low << unused) >> unused;
}

FUNCTION ulong direct_slot(GLOBAL const KeyIndex& index, Cell key) {
    return (ulong)signed_key(index.keys, key) - index.shape->least;
}

FUNCTION uint hashed_slot(GLOBAL const KeyIndex& index, ulong hash) {
    return (uint)((uint)hash * index.shape->slots >> 32);
}

FUNCTION uint next_slot(GLOBAL const KeyIndex& index, uint slot) {
    return slot + 1 == index.shape->slots ? 0 : slot + 1;
}

// The keys that are looked for may be a row of columns...
struct StoredProbe {
    GLOBAL const Keys* keys;
    uint row;
};

FUNCTION Cell first_key(StoredProbe probe) { return key_cell(probe.keys->columns[0], probe.row); }
FUNCTION bool has_null(StoredProbe probe) { return has_null_key(*probe.keys, probe.row); }
FUNCTION ulong hash_of(StoredProbe probe) { return hash_row(*probe.keys, probe.row); }
FUNCTION bool is_at(StoredProbe probe, GLOBAL const Keys& held, uint row) {
    return same_keys(*probe.keys, probe.row, held, row);
}

// ... or anything else that has those four functions. The result is their owner, or NO_ROW.
template <typename Probe>
FUNCTION uint find_owner(GLOBAL const KeyIndex& index, Probe probe) {
    if (has_null(probe)) {
        return NO_ROW;
    }
    if (index.shape->direct != 0) {
        ulong slot = direct_slot(index, first_key(probe));
        return slot < index.shape->slots ? index.slots[slot] : NO_ROW;
    }
    for (uint slot = hashed_slot(index, hash_of(probe));; slot = next_slot(index, slot)) {
        uint owner = index.slots[slot];
        if (owner == NO_ROW || is_at(probe, index.keys, owner)) {
            return owner;
        }
    }
}
