// What a device must get right before it is used: a little of each thing that the other kernels rely on.
// KnownAnswers.java works out the same answers, in the same order.
#define BIN_COUNT 4U

TABLE ulong CHECK_TABLE[4] = {0x0123456789ABCDEFUL, TOP_BIT, 1UL, 0xFFFFFFFF00000000UL};

// A kernel gets this by address, as it gets columns, so it reaches the operands through two pointers.
struct Operands {
    GLOBAL const ulong* words;
    GLOBAL const ulong* absent;
};

struct Counters {
    atomic_word added;
    atomic_word compared;
    atomic_word exchanged;
    atomic_word displaced;
};

// Processors differ in the sign and payload of the NaN that they make.
FUNCTION ulong answer_of(f64 a) { return java_isNaN(a) ? 0x7FF8000000000000UL : bits_of(a); }
FUNCTION ulong answer_of(f32 a) { return (bits_of(a) & 0x7FFFFFFFU) > 0x7F800000U ? 0x7FC00000U : bits_of(a); }

// Each kernel has a thread for each pair of operands, which writes `each` answers.
KERNEL(check_arithmetic, GLOBAL const Operands* operands; GLOBAL ulong * answers; ulong each;) {
    ulong a = in.operands->words[2 * GRID_INDEX];
    ulong b = in.operands->words[2 * GRID_INDEX + 1];
    f64 x = f64_of_bits(a);
    f64 y = f64_of_bits(b);
    f32 p = f32_of_bits((uint)a);
    f32 q = f32_of_bits((uint)b);
    GLOBAL ulong* answer = in.answers + in.each * GRID_INDEX;
    *answer++ = answer_of(x * y + x);
    *answer++ = answer_of(x / y);
    *answer++ = answer_of(java_sqrt(x));
    *answer++ = answer_of(java_fma(x, y, x));
    *answer++ = answer_of(java_rint(x / y));
    *answer++ = (x < y ? 1 : 0) + (x >= y ? 2 : 0) + (x == y ? 4 : 0);
    *answer++ = answer_of(p * q + p);
    *answer++ = answer_of(p - q);
    *answer++ = answer_of(p / q);
    *answer++ = answer_of(to_f64(p));
    *answer++ = answer_of(to_f32(x) * to_f32(y));
    *answer++ = answer_of(to_f32((long)a));
    *answer++ = (ulong)to_long(x / y);
    *answer++ = (ulong)java_multiplyHigh((long)a, (long)b);
    *answer++ = (ulong)java_divide((long)a, (long)b >> 24 | 1);
    *answer++ = (ulong)java_remainderUnsigned((long)a, (long)(b >> (a % 64) | 1));
    *answer++ = (ulong)java_shift_right((long)a, (int)b);
    *answer++ = (ulong)java_numberOfLeadingZeros((long)(a >> (b % 64)));
    *answer++ = (ulong)java_bitCount((long)a);
    *answer++ = CHECK_TABLE[a % 4];
}

KERNEL(check_cooperation, GLOBAL const Operands* operands; GLOBAL ulong * answers; ulong each; GLOBAL uchar * bytes;
       GLOBAL Counters * counters;) {
    SHARED_VARIABLE uint scratch[GROUP_SIZE / LANE_COUNT];
    SHARED_VARIABLE uint offered[GROUP_SIZE];
    SHARED_VARIABLE atomic_word bins[BIN_COUNT];
    SHARED_VARIABLE uint counts[BIN_COUNT];
    ulong a = in.operands->words[2 * GRID_INDEX];
    GLOBAL ulong* answer = in.answers + in.each * GRID_INDEX;
    *answer++ = lanes_bits(a % 2 == 1, THREAD_INDEX % LANE_COUNT);
    *answer++ = group_sum((uint)(a % 256), THREAD_INDEX, scratch).before;

    offered[THREAD_INDEX] = (uint)a;
    LANES_BARRIER();
    *answer++ = offered[THREAD_INDEX ^ (LANE_COUNT - 1)];

    in.bytes[GRID_INDEX] = (uchar)a;
    if (THREAD_INDEX < BIN_COUNT) {
        ATOMIC_STORE(&bins[THREAD_INDEX], 0U);
    }
    BARRIER();
    *answer++ = in.bytes[GRID_INDEX ^ (GROUP_SIZE - 1)];
    ATOMIC_ADD(&bins[a % BIN_COUNT], 1U);
    BARRIER();
    if (THREAD_INDEX < BIN_COUNT) {
        counts[THREAD_INDEX] = ATOMIC_LOAD(&bins[THREAD_INDEX]);
    }
    BARRIER();
    *answer++ = counts[a % BIN_COUNT];

    ATOMIC_ADD(&in.counters->added, 1U);
    uint displaced = ATOMIC_EXCHANGE(&in.counters->exchanged, GRID_INDEX);
    ATOMIC_ADD(&in.counters->displaced, displaced);
    uint seen = 0;
    while (THREAD_INDEX % 16 == 0 && !ATOMIC_COMPARE_EXCHANGE(&in.counters->compared, &seen, seen + 1)) {
    }
}

// It follows check_cooperation in one command buffer.
KERNEL(check_order, GLOBAL const Operands* operands; GLOBAL ulong * answers; ulong each; GLOBAL const uchar* bytes;
       GLOBAL Counters * counters;) {
    GLOBAL ulong* answer = in.answers + in.each * GRID_INDEX;
    *answer++ = in.bytes[GRID_INDEX ^ GROUP_SIZE];
    *answer++ = ATOMIC_LOAD(&in.counters->added);
    *answer++ = ATOMIC_LOAD(&in.counters->compared);
    *answer++ = ATOMIC_LOAD(&in.counters->exchanged) + ATOMIC_LOAD(&in.counters->displaced);
    *answer++ = in.operands->absent == nullptr ? 1 : 0;
}
