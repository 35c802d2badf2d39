// What a compiled kernel and the emulator know of each other. It includes nothing, to keep each compile short.
#pragma once

namespace emulator {

constexpr unsigned kSimdWidth = 32;

enum class Atomic : unsigned char { kLoad, kExchange, kAdd };

struct Position {
    unsigned thread_position_in_threadgroup;
    unsigned threadgroup_position_in_grid;
};

// Services for the thread that is running. Any of them may let other threads run first.
struct Host {
    void (*barrier)();
    // Waits for the simdgroup, fills `values` with what each of its threads gave, and returns this thread's place.
    unsigned (*gather)(unsigned value, unsigned* values);
    // The threadgroup's memory for the kernel's declaration of that number.
    void* (*shared)(unsigned declaration, unsigned long bytes);
    unsigned (*atomic)(Atomic operation, unsigned* word, unsigned operand);
    bool (*compareExchange)(unsigned* word, unsigned* expected, unsigned desired);
    unsigned (*sum)(const unsigned* values, unsigned count);
    Position (*position)();
};

struct Entry {
    unsigned long argumentBytes;
    void (*call)(const void* arguments, unsigned firstGroup, Position position);
};

}  // namespace emulator
