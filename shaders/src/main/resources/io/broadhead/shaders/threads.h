// The shape of every dispatch, and what the threads of a group compute together.
#define GROUP_SIZE 256U
#define LANE_COUNT 32U
#define GRID_INDEX (GROUP_INDEX * GROUP_SIZE + THREAD_INDEX)

// A number of rows, which an earlier dispatch may have found. A kernel gets threads for the most that there can be.
struct Count {
    ulong most;
    GLOBAL const uint* exact;  // Null if there are `most`.
};

FUNCTION uint count_of(GLOBAL const Count& count) { return count.exact == nullptr ? (uint)count.most : *count.exact; }

// Whether all 32 threads around this one lie past the last row. They can then leave without stranding a lane operation.
FUNCTION bool lanes_are_past(uint index, uint rows) { return index - index % LANE_COUNT >= rows; }

struct GroupSum {
    uint before;
    uint total;
};

// Sums a value over the earlier threads of the group, and over all of them. Every thread must call it.
// `scratch` has GROUP_SIZE / LANE_COUNT words.
FUNCTION GroupSum group_sum(uint value, uint index, SHARED uint* scratch) {
    GroupSum sum = {lanes_sum_before(value), 0};
    if (index % LANE_COUNT == LANE_COUNT - 1) {
        scratch[index / LANE_COUNT] = sum.before + value;
    }
    BARRIER();
    for (uint part = 0; part < GROUP_SIZE / LANE_COUNT; part++) {
        sum.before += part < index / LANE_COUNT ? scratch[part] : 0;
        sum.total += scratch[part];
    }
    BARRIER();
    return sum;
}
