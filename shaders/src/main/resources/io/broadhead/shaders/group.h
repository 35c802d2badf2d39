// Aggregates by key. Each group's rows are dealt into linked lists, and one thread folds each list into a state.
//
// About one row in ROWS_PER_LIST is a sample, and a group gets a list for each of its samples, or one if it has none.
// So lists stay short however skewed the keys are, and only samples add to a counter that a whole group shares.
#define ROWS_PER_LIST 128U
#define MAX_PROBES 256U
#define NO_SLOT 0xFFFFFFFFU

// A slot holds no key, since data written beside an atomic may be stale. It names a row that has the key.
// Here and in the lists a row goes by its number plus one, so that zero means none.
struct Slot {
    atomic_word owner;
    atomic_word samples;
    atomic_word samples_linked;
    uint first_list;
};

// Grouping.java writes it, and reads it back.
struct Tally {
    ulong slots;  // A power of two.
    atomic_word lists;
    atomic_word overflowed;
};

// Generated code defines `passes`, `store_columns` for the keys, and
//
//     void load_keys(GLOBAL const Inputs& in, uint row, PRIVATE Cell* keys)

FUNCTION ulong scramble(ulong word) {
    word = (word ^ (word >> 32)) * 0x9E3779B97F4A7C15UL;
    word = (word ^ (word >> 29)) * 0xD6E8FEB86659FD93UL;
    return word ^ (word >> 32);
}

FUNCTION uint hash_keys(PRIVATE const Cell* keys) {
    ulong hash = 0;
    for (int i = 0; i < KEY_COUNT; i++) {
        Cell key = keys[i];
        hash = scramble(hash + key.high + (key.valid ? 1 : 0));
        if (!key.is_text) {
            hash = scramble(hash ^ key.low);
        }
        for (ulong start = 0; key.is_text && start < key.high; start += 8) {
            hash = scramble(hash ^ text_word(key, start));
        }
    }
    return (uint)hash;
}

FUNCTION bool has_keys(GLOBAL const Inputs& in, uint row, PRIVATE const Cell* keys) {
    Cell others[KEY_COUNT];
    load_keys(in, row, others);
    bool same = true;
    for (int i = 0; i < KEY_COUNT; i++) {
        Cell a = keys[i];
        Cell b = others[i];
        same = same && a.valid == b.valid &&
               (a.is_text ? Strings_equal_AIIAII(a.text, (int)a.low, (int)a.high, b.text, (int)b.low, (int)b.high)
                          : a.low == b.low && a.high == b.high);
    }
    return same;
}

FUNCTION uint find_slot(GLOBAL const Inputs& in, uint row, GLOBAL Slot* slots, GLOBAL Tally* tally) {
    Cell keys[KEY_COUNT];
    load_keys(in, row, keys);
    uint hash = hash_keys(keys);
    for (uint probe = 0; probe < MAX_PROBES; probe++) {
        uint slot = (hash + probe) & (uint)(tally->slots - 1);
        uint owner = ATOMIC_LOAD(&slots[slot].owner);
        while (owner == 0) {
            if (ATOMIC_COMPARE_EXCHANGE(&slots[slot].owner, &owner, row + 1)) {
                return slot;
            }
        }
        if (has_keys(in, owner - 1, keys)) {
            return slot;
        }
        if (ATOMIC_LOAD(&tally->overflowed) != 0) {
            break;
        }
    }
    ATOMIC_STORE(&tally->overflowed, 1U);
    return NO_SLOT;
}

FUNCTION bool is_sample(uint row) { return scramble(row + 1UL) % ROWS_PER_LIST == 0; }

// A thread for each row. It leaves the row's slot in `links`.
KERNEL(assign_slots, Inputs inputs; Count rows; GLOBAL Slot * slots; GLOBAL Tally * tally; GLOBAL uint * links;) {
    uint row = GRID_INDEX;
    if (row < count_of(in.rows)) {
        uint slot = passes(in.inputs, row) ? find_slot(in.inputs, row, in.slots, in.tally) : NO_SLOT;
        in.links[row] = slot;
        if (slot != NO_SLOT && is_sample(row)) {
            ATOMIC_ADD(&in.slots[slot].samples, 1U);
        }
    }
}

FUNCTION uint list_count(GLOBAL Slot* slot) {
    uint samples = ATOMIC_LOAD(&slot->samples);
    return samples == 0 ? 1 : samples;
}

// A thread for each slot.
KERNEL(number_lists, GLOBAL Slot* slots; GLOBAL Tally * tally;) {
    GLOBAL Slot* slot = in.slots + GRID_INDEX;
    if (ATOMIC_LOAD(&slot->owner) != 0) {
        slot->first_list = ATOMIC_ADD(&in.tally->lists, list_count(slot));
    }
}

// A thread for each row. It leaves the next row of the list in `links`. Each sample takes a list, so none is empty.
KERNEL(link_rows, Count rows; GLOBAL Slot * slots; GLOBAL atomic_word * heads; GLOBAL uint * links;) {
    uint row = GRID_INDEX;
    if (row < count_of(in.rows) && in.links[row] != NO_SLOT) {
        GLOBAL Slot* slot = in.slots + in.links[row];
        uint list = is_sample(row) ? ATOMIC_ADD(&slot->samples_linked, 1U)
                                   : (uint)(scramble(row + 1UL) >> 32) % list_count(slot);
        in.links[row] = ATOMIC_EXCHANGE(&in.heads[slot->first_list + list], row + 1);
    }
}

// A thread for each list.
KERNEL(fold_lists, Inputs inputs; ulong lists; GLOBAL const uint* heads; GLOBAL const uint* links;
       GLOBAL const NewColumn* outputs;) {
    Place place = place_of(GRID_INDEX, (uint)in.lists);
    uint head = in.heads[readable_row(place)];
    store_columns(in.inputs, head - 1, in.outputs, place);
    State state = empty_state();
    for (uint next = place.live ? head : 0; next != 0; next = in.links[next - 1]) {
        fold_row(in.inputs, next - 1, state);
    }
    store_state(state, in.outputs, place);
}
