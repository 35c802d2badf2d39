// Replaces each word with the sum of those before it. It takes three dispatches, since one threadgroup may never wait
// for another. A threadgroup has a tile of the words, and each of its threads a run of them.
#define RUN_WORDS 8U

struct LongSum {
    ulong before;
    ulong total;
};

// As group_sum, for values below 2^48.
FUNCTION LongSum group_long_sum(ulong value, uint index, SHARED uint* scratch) {
    GroupSum low = group_sum((uint)(value & 0xFFFFFF), index, scratch);
    GroupSum high = group_sum((uint)(value >> 24), index, scratch);
    LongSum sum = {((ulong)high.before << 24) + low.before, ((ulong)high.total << 24) + low.total};
    return sum;
}

FUNCTION ulong run_sum(GLOBAL const uint* words, uint run, uint count) {
    ulong sum = 0;
    for (uint i = run * RUN_WORDS; i < (run + 1) * RUN_WORDS && i < count; i++) {
        sum += words[i];
    }
    return sum;
}

KERNEL(sum_tiles, GLOBAL const uint* words; Count count; GLOBAL ulong * tiles;) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    LongSum sum = group_long_sum(run_sum(in.words, GRID_INDEX, count_of(in.count)), THREAD_INDEX, scratch);
    if (THREAD_INDEX == 0) {
        in.tiles[GROUP_INDEX] = sum.total;
    }
}

// One threadgroup.
KERNEL(scan_tiles, GLOBAL ulong* tiles; ulong count; GLOBAL ulong * total;) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    ulong earlier = 0;
    for (uint first = 0; first < in.count; first += GROUP_SIZE) {
        uint tile = first + THREAD_INDEX;
        LongSum sum = group_long_sum(tile < in.count ? in.tiles[tile] : 0, THREAD_INDEX, scratch);
        if (tile < in.count) {
            in.tiles[tile] = earlier + sum.before;
        }
        earlier += sum.total;
    }
    if (THREAD_INDEX == 0) {
        *in.total = earlier;
    }
}

// With only one tile, `tiles` is null and this kernel does all the work.
KERNEL(scan_words, GLOBAL uint* words; Count count; GLOBAL const ulong* tiles; GLOBAL ulong * total;) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    uint count = count_of(in.count);
    LongSum sum = group_long_sum(run_sum(in.words, GRID_INDEX, count), THREAD_INDEX, scratch);
    uint before = (uint)(sum.before + (in.tiles == nullptr ? 0 : in.tiles[GROUP_INDEX]));
    for (uint i = GRID_INDEX * RUN_WORDS; i < (GRID_INDEX + 1) * RUN_WORDS && i < count; i++) {
        uint word = in.words[i];
        in.words[i] = before;
        before += word;
    }
    if (in.tiles == nullptr && THREAD_INDEX == 0) {
        *in.total = sum.total;
    }
}
