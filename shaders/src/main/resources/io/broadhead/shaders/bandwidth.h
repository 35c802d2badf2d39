// The plainest traffic that a device's memory can carry, to measure other kernels against.

// The most that a thread moves in one instruction.
struct alignas(16) Unit {
    ulong low;
    ulong high;
};

KERNEL(number_units, GLOBAL Unit* to; ulong count;) {
    if (GRID_INDEX < in.count) {
        in.to[GRID_INDEX].low = GRID_INDEX;
        in.to[GRID_INDEX].high = ~(ulong)GRID_INDEX;
    }
}

KERNEL(copy_units, GLOBAL const Unit* from; GLOBAL Unit * to; ulong count;) {
    if (GRID_INDEX < in.count) {
        in.to[GRID_INDEX] = in.from[GRID_INDEX];
    }
}
