// What a device must get right before it is used: a little of each thing that the other kernels rely on.
// SelfCheck.java works out the same answers.
#define ANSWER_COUNT 10

// A thread for each pair of operands. The first counter is raised by adding, and the second by compare-exchange.
KERNEL(self_check, GLOBAL const ulong* operands; GLOBAL ulong * answers; GLOBAL atomic_word * counters;) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    ulong a = in.operands[2 * GRID_INDEX];
    ulong b = in.operands[2 * GRID_INDEX + 1];
    f64 x = f64_of_bits(a);
    f64 y = f64_of_bits(b);
    f32 p = f32_of_bits((uint)a);
    f32 q = f32_of_bits((uint)b);
    GLOBAL ulong* answer = in.answers + ANSWER_COUNT * GRID_INDEX;
    answer[0] = bits_of(x * y + x);
    answer[1] = bits_of(x / y);
    answer[2] = bits_of(java_sqrt(java_abs(x)));
    answer[3] = bits_of(p * q + p);
    answer[4] = bits_of(p - q);
    answer[5] = (ulong)java_multiplyHigh((long)a, (long)b);
    answer[6] = (ulong)java_divide((long)a, (long)(b >> 24));
    answer[7] = (ulong)java_numberOfLeadingZeros((long)(a >> (b % 64)));
    answer[8] = lanes_bits(a % 2 == 1, THREAD_INDEX % LANE_COUNT);
    answer[9] = group_sum((uint)(a % 256), THREAD_INDEX, scratch).before;

    ATOMIC_ADD(&in.counters[0], 1U);
    uint seen = 0;
    while (THREAD_INDEX % 16 == 0 && !ATOMIC_COMPARE_EXCHANGE(&in.counters[1], &seen, seen + 1)) {
    }
}
