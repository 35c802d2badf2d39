// The shape of every dispatch, and what the threads of a group compute together.
#define GROUP_SIZE 256U
#define LANE_COUNT 32U
#define GRID_INDEX (GROUP_INDEX * GROUP_SIZE + THREAD_INDEX)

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
