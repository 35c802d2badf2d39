// One pass of a stable radix sort of 32-bit keys and their rows. A threadgroup has a tile of them.
#define DIGIT_COUNT GROUP_SIZE
#define KEYS_PER_THREAD 16U
#define TILE_KEYS (GROUP_SIZE * KEYS_PER_THREAD)
#define SIMDGROUP_COUNT (GROUP_SIZE / LANE_COUNT)

struct Pass {
    GLOBAL const uint* keys;
    Count count;
    ulong tiles;
    ulong shift;
    ulong bits;  // Up to 8.
};

FUNCTION uint digit_of(GLOBAL const Pass& pass, uint key) { return key >> pass.shift & ((1U << pass.bits) - 1); }

// The counts lie digit by digit, so their prefix sums are where each tile's keys of each digit go.
KERNEL(count_digits, Pass pass; GLOBAL uint * counts;) {
    SHARED_VARIABLE atomic_word counts[DIGIT_COUNT];
    ATOMIC_STORE(&counts[THREAD_INDEX], 0U);
    BARRIER();
    uint count = count_of(in.pass.count);
    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        uint at = GROUP_INDEX * TILE_KEYS + i * GROUP_SIZE + THREAD_INDEX;
        if (at < count) {
            ATOMIC_ADD(&counts[digit_of(in.pass, in.pass.keys[at])], 1U);
        }
    }
    BARRIER();
    if (THREAD_INDEX >> in.pass.bits == 0) {
        in.counts[THREAD_INDEX * in.pass.tiles + GROUP_INDEX] = ATOMIC_LOAD(&counts[THREAD_INDEX]);
    }
}

// How many earlier keys of this simdgroup have the digit, which `counts` keeps from call to call. All 32 threads must
// call it, and the first `live` of them have a key.
FUNCTION uint rank_in_lanes(uint digit, uint bits, uint lane, uint live, SHARED uint* counts) {
    uint peers = live < LANE_COUNT ? (1U << live) - 1 : ~0U;
    for (uint bit = 0; bit < bits; bit++) {
        bool is_set = (digit >> bit & 1) != 0;
        uint set_in = lanes_bits(is_set, lane);
        peers &= is_set ? set_in : ~set_in;
    }
    uint rank = counts[digit] + (uint)count_bits32(peers & ((1U << lane) - 1));
    LANES_BARRIER();
    if (peers >> lane == 1) {
        counts[digit] = rank + 1;
    }
    LANES_BARRIER();
    return rank;
}

// Turns each simdgroup's count of a digit into the place in the sorted tile where those keys start, and gives the
// first of these places. Every thread must call it, for the digit that is its index.
FUNCTION uint place_digit(uint digit, SHARED uint* counts, SHARED uint* scratch) {
    uint total = 0;
    for (uint part = 0; part < SIMDGROUP_COUNT; part++) {
        total += counts[part * DIGIT_COUNT + digit];
    }
    uint first = group_sum(total, digit, scratch).before;
    uint next = first;
    for (uint part = 0; part < SIMDGROUP_COUNT; part++) {
        uint count = counts[part * DIGIT_COUNT + digit];
        counts[part * DIGIT_COUNT + digit] = next;
        next += count;
    }
    return first;
}

// The tile is sorted in threadgroup memory, so that neighbouring threads write neighbouring words. That memory holds
// the counts, then the keys and then the rows.
//
// `starts` is null for a lone tile, `rows` while they are in their own order, and `sorted_keys` in a last pass.
KERNEL(scatter_digits, Pass pass; GLOBAL const uint* starts; GLOBAL const uint* rows; GLOBAL uint * sorted_keys;
       GLOBAL uint * sorted_rows;) {
    SHARED_VARIABLE uint staged[TILE_KEYS];
    SHARED_VARIABLE uint offsets[DIGIT_COUNT];
    SHARED_VARIABLE uint scratch[SIMDGROUP_COUNT];
    uint tile = GROUP_INDEX * TILE_KEYS;
    uint count = count_of(in.pass.count);
    if (tile >= count) {
        return;
    }
    for (uint part = 0; part < SIMDGROUP_COUNT; part++) {
        staged[part * DIGIT_COUNT + THREAD_INDEX] = 0;
    }

    // A simdgroup has a run of the tile, which it ranks in order.
    uint lane = THREAD_INDEX % LANE_COUNT;
    uint first = tile + (THREAD_INDEX - lane) * KEYS_PER_THREAD + lane;
    SHARED uint* counts = staged + THREAD_INDEX / LANE_COUNT * DIGIT_COUNT;
    uint keys[KEYS_PER_THREAD];
    uint places[KEYS_PER_THREAD];
    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        keys[i] = first + i * LANE_COUNT < count ? in.pass.keys[first + i * LANE_COUNT] : 0;
    }
    BARRIER();
    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        uint start = first - lane + i * LANE_COUNT;
        places[i] = start < count
                        ? rank_in_lanes(digit_of(in.pass, keys[i]), (uint)in.pass.bits, lane, count - start, counts)
                        : 0;
    }
    BARRIER();
    uint in_tile = place_digit(THREAD_INDEX, staged, scratch);
    bool moves = in.starts != nullptr && THREAD_INDEX >> in.pass.bits == 0;
    offsets[THREAD_INDEX] = moves ? in.starts[THREAD_INDEX * in.pass.tiles + GROUP_INDEX] - in_tile : 0;
    BARRIER();
    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        places[i] += counts[digit_of(in.pass, keys[i])];
    }
    BARRIER();

    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        if (first + i * LANE_COUNT < count) {
            staged[places[i]] = keys[i];
        }
    }
    BARRIER();
    uint targets[KEYS_PER_THREAD];
    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        uint place = i * GROUP_SIZE + THREAD_INDEX;
        if (tile + place < count) {
            targets[i] = offsets[digit_of(in.pass, staged[place])] + place;
            if (in.sorted_keys != nullptr) {
                in.sorted_keys[targets[i]] = staged[place];
            }
        }
    }
    BARRIER();

    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        uint at = first + i * LANE_COUNT;
        if (at < count) {
            staged[places[i]] = in.rows == nullptr ? at : in.rows[at];
        }
    }
    BARRIER();
    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        uint place = i * GROUP_SIZE + THREAD_INDEX;
        if (tile + place < count) {
            in.sorted_rows[targets[i]] = staged[place];
        }
    }
}
