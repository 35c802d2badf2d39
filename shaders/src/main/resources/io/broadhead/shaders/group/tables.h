// Folds rows into their groups' states by atomics, in the order in which they lie.
//
// A threadgroup has a tile of the rows, and a table of states in its own memory which it publishes at the end. If every
// group fits, the table has several copies of each, so that neighbouring threads do not wait for each other. Otherwise
// the first groups to come take its slots, which frequent ones do, and the other rows go straight to device memory.
#include "group/passes.h"

#define TABLE_WORDS 4096U
#define TABLE_PROBES 4U

// The states of the slots, and then for each its group's number plus one.
struct Table {
    SHARED uint* words;
    uint state_words;
    uint slots;
    uint groups;
    uint copies;  // Zero if the groups do not fit.
};

FUNCTION Table table_of(SHARED uint* words, uint state_words, uint groups) {
    uint slots = TABLE_WORDS / (state_words + 1);
    uint copies = (uint)java_min(java_divide((int)slots, (int)groups), (int)LANE_COUNT);
    Table table = {words, state_words, slots, groups, copies};
    return table;
}

FUNCTION SHARED uint* state_in(Table table, uint slot) { return table.words + slot * table.state_words; }

FUNCTION SHARED uint* owner_of(Table table, uint slot) { return state_in(table, table.slots) + slot; }

// The slot that a group has or takes, or NO_ROW if others have taken all that it may have.
FUNCTION uint take_slot(Table table, uint group) {
    for (uint probe = 0; probe < TABLE_PROBES; probe++) {
        uint slot = (group + probe) % table.slots;
        SHARED atomic_word* at = (SHARED atomic_word*)owner_of(table, slot);
        uint owner = ATOMIC_LOAD(at);
        while (owner == 0 && !ATOMIC_COMPARE_EXCHANGE(at, &owner, group + 1)) {
        }
        if (owner == 0 || owner == group + 1) {
            return slot;
        }
    }
    return NO_ROW;
}

template <typename S>
FUNCTION void fold_rows(GLOBAL const Pass& pass, uint first, uint end, Table table, GLOBAL S* totals) {
    uint copy = table.copies == 0 ? 0 : first % LANE_COUNT % table.copies;
    for (uint row = first; row < end; row += GROUP_SIZE) {
        uint group = group_of(pass.groups, row);
        S states = states_of<S>(pass, row, group);
        uint slot = table.copies == 0 ? take_slot(table, group) : copy * table.groups + group;
        if (slot == NO_ROW) {
            publish(pass.inputs, (GLOBAL atomic_word*)(totals + group), states);
        } else {
            publish(pass.inputs, (SHARED atomic_word*)state_in(table, slot), states);
        }
    }
}

template <typename S>
FUNCTION void publish_table(GLOBAL const Pass& pass, Table table, uint index, GLOBAL S* totals) {
    for (uint slot = table.groups + index; slot < table.copies * table.groups; slot += GROUP_SIZE) {
        S copy = *(SHARED S*)state_in(table, slot);
        publish(pass.inputs, (SHARED atomic_word*)state_in(table, slot % table.groups), copy);
    }
    BARRIER();
    for (uint slot = index; slot < (table.copies == 0 ? table.slots : table.groups); slot += GROUP_SIZE) {
        uint group = table.copies == 0 ? *owner_of(table, slot) - 1 : slot;
        if (group != NO_ROW) {
            S states = *(SHARED S*)state_in(table, slot);
            publish(pass.inputs, (GLOBAL atomic_word*)(totals + group), states);
        }
    }
}

// It folds tiles of `size` rows into totals that start at zero.
#define FOLD_KERNEL(name, S)                                                              \
    KERNEL(name, Pass pass; ulong size; GLOBAL S * totals;) {                             \
        SHARED_VARIABLE uint words[TABLE_WORDS];                                          \
        uint start = GROUP_INDEX * (uint)in.size;                                         \
        uint end = (uint)java_min((long)(start + in.size), (long)count_of(in.pass.rows)); \
        if (start < end) {                                                                \
            for (uint i = THREAD_INDEX; i < TABLE_WORDS; i += GROUP_SIZE) {               \
                words[i] = 0;                                                             \
            }                                                                             \
            Table table = table_of(words, sizeof(S) / 4, count_of(in.pass.groups.count)); \
            BARRIER();                                                                    \
            fold_rows<S>(in.pass, start + THREAD_INDEX, end, table, in.totals);           \
            BARRIER();                                                                    \
            publish_table<S>(in.pass, table, THREAD_INDEX, in.totals);                    \
        }                                                                                 \
    }

FOLD_KERNELS
