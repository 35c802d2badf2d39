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

// HashGrouping.java writes it, and reads it back.
struct Tally {
    ulong slots;  // A power of two.
    atomic_word lists;
    atomic_word overflowed;
};

// Generated: a row's keys. Equal cells mean equal keys. The engine merges any equal keys that have unequal cells.
FUNCTION void load_keys(PRIVATE const Inputs& in, uint row, PRIVATE Cell* keys);

// A column of strings as a key: its codes, where it has them.
FUNCTION Cell load_text_key(PRIVATE const Inputs& in, int column, uint row) {
    return is_encoded(in, column) ? load_stored(in, column, LAYOUT_VIEW, row) : load(in, column, LAYOUT_VIEW, row);
}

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

FUNCTION bool has_keys(PRIVATE const Inputs& in, uint row, PRIVATE const Cell* keys) {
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

FUNCTION uint find_slot(PRIVATE const Inputs& in, uint row, GLOBAL Slot* slots, GLOBAL Tally* tally) {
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

// A thread for each word.
KERNEL clear_words(BUFFER(0, uint, words) POSITION) { words[GRID_INDEX] = 0; }

// A thread for each row. It leaves the row's slot in `links`.
KERNEL assign_slots(BUFFER(0, Slot, slots), BUFFER(1, Tally, tally), BUFFER(2, uint, links) INPUT_BUFFERS POSITION) {
    DECLARE_INPUTS(in);
    uint row = GRID_INDEX;
    if (row < row_count(in)) {
        uint slot = passes(in, row) ? find_slot(in, row, slots, tally) : NO_SLOT;
        links[row] = slot;
        if (slot != NO_SLOT && is_sample(row)) {
            ATOMIC_ADD(&slots[slot].samples, 1U);
        }
    }
}

FUNCTION uint list_count(GLOBAL Slot* slot) {
    uint samples = ATOMIC_LOAD(&slot->samples);
    return samples == 0 ? 1 : samples;
}

// A thread for each slot.
KERNEL number_lists(BUFFER(0, Slot, slots), BUFFER(1, Tally, tally) POSITION) {
    GLOBAL Slot* slot = slots + GRID_INDEX;
    if (ATOMIC_LOAD(&slot->owner) != 0) {
        slot->first_list = ATOMIC_ADD(&tally->lists, list_count(slot));
    }
}

// A thread for each row. It leaves the next row of the list in `links`. Each sample takes a list, so none is empty.
KERNEL link_rows(BUFFER(0, Slot, slots), BUFFER(1, atomic_word, heads), BUFFER(2, uint, links) INPUT_BUFFERS POSITION) {
    uint row = GRID_INDEX;
    if (row < arguments->rows && links[row] != NO_SLOT) {
        GLOBAL Slot* slot = slots + links[row];
        uint list = is_sample(row) ? ATOMIC_ADD(&slot->samples_linked, 1U)
                                   : (uint)(scramble(row + 1UL) >> 32) % list_count(slot);
        links[row] = ATOMIC_EXCHANGE(&heads[slot->first_list + list], row + 1);
    }
}

// A thread for each list.
KERNEL fold_lists(OUTPUT_BUFFERS, BUFFER(2, const uint, heads), BUFFER(3, const uint, links) INPUT_BUFFERS POSITION) {
    DECLARE_INPUTS(in);
    DECLARE_OUTPUTS(out);
    uint head = heads[has_row(out) ? out.row : 0];
    store_columns(in, head - 1, out);
    State state = empty_state();
    for (uint next = has_row(out) ? head : 0; next != 0; next = links[next - 1]) {
        fold_row(in, next - 1, state);
    }
    store_state(in, state, out);
}
