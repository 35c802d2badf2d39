// Runs one threadgroup at a time, with a fiber for each of its threads.
#pragma once

#include <array>
#include <csetjmp>
#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include "include/emulator_abi.h"

namespace emulator {

constexpr unsigned kMaxThreads = 256;
constexpr size_t kMaxSharedBytes = size_t{32} * 1024;
constexpr unsigned char kGarbage = 0xA5;

// What kernels call. It serves the Threadgroup that is running on the calling thread.
extern const Host kHost;

class Threadgroup {
public:
    explicit Threadgroup(unsigned seed);
    Threadgroup(const Threadgroup&) = delete;
    Threadgroup& operator=(const Threadgroup&) = delete;
    ~Threadgroup();

    // Throws where hardware would hang or refuse. Fibers may then be left inside the kernel, so the object is spent.
    void run(const Entry& entry, const void* arguments, unsigned threads, unsigned group);

    void barrier();
    unsigned gather(unsigned value, unsigned* values);
    void* shared(unsigned declaration, size_t bytes);
    // Sometimes lets the other threads run, and says whether it did.
    bool stumble();

private:
    enum class State : uint8_t { kReady, kAtBarrier, kAtGather, kDone };

    struct Stack {
        const void* bottom = nullptr;
        size_t bytes = 0;
        std::jmp_buf registers{};
    };

    struct Fiber {
        Stack stack;
        bool started = false;
        State state = State::kDone;
        unsigned offered = 0;
        unsigned* gathered = nullptr;
    };

    static void fiberMain();
    void resume(unsigned thread);
    void suspend(State state);
    bool releaseWaiters(unsigned threads);

    char* stacks_;
    std::array<Fiber, kMaxThreads> fibers_;
    Stack scheduler_;
    std::minstd_rand random_;
    std::map<unsigned, std::vector<unsigned char>> shared_;
    const Entry* entry_ = nullptr;
    const void* arguments_ = nullptr;
    Position position_{};
};

}  // namespace emulator
