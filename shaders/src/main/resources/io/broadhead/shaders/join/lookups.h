// Lets generated code probe an index and read the held row, so no pair is stored. HeldLookup.java passes it.
#include "join/index.h"
#include "terms.h"

// Keys that a thread has computed.
struct ComputedProbe {
    PRIVATE const Cell* keys;
    uint count;
};

FUNCTION Cell first_key(ComputedProbe probe) { return probe.keys[0]; }

FUNCTION bool has_null(ComputedProbe probe) {
    bool found = false;
    for (uint i = 0; i < probe.count; i++) {
        found = found || !probe.keys[i].valid;
    }
    return found;
}

FUNCTION ulong hash_of(ComputedProbe probe) {
    ulong hash = 0;
    for (uint i = 0; i < probe.count; i++) {
        hash = hash_cell(hash, probe.keys[i]);
    }
    return hash;
}

FUNCTION bool is_at(ComputedProbe probe, GLOBAL const Keys& held, uint row) {
    bool same = true;
    for (uint i = 0; i < probe.count; i++) {
        same = same && same_cells(probe.keys[i], key_cell(held.columns[i], row));
    }
    return same;
}

struct InputIndex {
    KeyIndex index;
    ulong first_text;
};

// The number of the held row that has these keys, or null.
FUNCTION Cell look_up(GLOBAL const InputIndex& input, Layout, uint, PRIVATE Cell* keys, uint count) {
    GLOBAL const KeyIndex& index = input.index;
    for (uint i = 0; i < count; i++) {
        // Generated code extends a narrow integer with its sign, and key_cell with zeros.
        GLOBAL const Key& held = index.keys.columns[i];
        uint unused = unused_bits(layout_of(held.column));
        keys[i].low = keys[i].low << unused >> unused;
        if (held.is_float != 0) {
            keys[i] = canonical_float(keys[i], layout_of(held.column));
        }
    }
    ComputedProbe probe = {keys, count};
    uint owner = find_owner(index, probe);
    return cell_of(owner != NO_ROW, (long)owner);
}

// A held column's value in the row of that number, which is null if the number is.
FUNCTION Cell look_up(GLOBAL const InputColumn& held, Layout layout, uint features, PRIVATE Cell* row, uint) {
    return row->valid ? load(held, layout, features, (uint)row->low) : null_cell();
}
