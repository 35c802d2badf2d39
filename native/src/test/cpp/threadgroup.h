// Runs one threadgroup at a time, whose threads take turns in a random order on fibers.
#pragma once

#include <array>
#include <csetjmp>
#include <map>
#include <random>
#include <vector>

#include "include/emulator_abi.h"

namespace emulator {

constexpr unsigned kMaxThreads = 256;
constexpr size_t kMaxSharedBytes = size_t{32} * 1024;
constexpr unsigned char kGarbage = 0xA5;

// What kernels call. It serves the Threadgroup that is running on the calling thread.
extern const Host kHost;

// What every threadgroup of a dispatch gets.
struct Launch {
    const Entry* entry;
    const void* arguments;
    unsigned firstGroup;
    unsigned groups;
    unsigned threads;
};

class Threadgroup {
public:
    explicit Threadgroup(unsigned seed);
    Threadgroup(const Threadgroup&) = delete;
    Threadgroup& operator=(const Threadgroup&) = delete;
    ~Threadgroup();

    // Throws where hardware would hang or refuse. Fibers may then be left inside the kernel, so the object is spent.
    void run(const Launch& launch, unsigned group);

    void barrier();
    unsigned gather(unsigned value, unsigned* values);
    void* shared(unsigned declaration, size_t bytes);
    // Sometimes lets the other threads run, and says whether it did.
    bool stumble();
    [[nodiscard]] Position position() const { return position_; }

private:
    struct Fiber {
        const void* bottom = nullptr;
        size_t bytes = 0;
        bool started = false;
        std::jmp_buf registers{};
    };

    struct Thread {
        Fiber* fiber = nullptr;
        unsigned* gathered = nullptr;
    };

    static void fiberMain();
    Thread& running() { return threads_[position_.thread_position_in_threadgroup]; }
    void wake(unsigned first, unsigned count);
    void leave(Fiber& from);

    char* stacks_;
    std::array<Fiber, kMaxThreads> fibers_;
    std::vector<Fiber*> idle_;
    Fiber caller_;
    Fiber* left_ = nullptr;

    std::array<Thread, kMaxThreads> threads_;
    std::vector<unsigned> ready_;
    std::array<unsigned, kMaxThreads> offered_{};
    std::array<unsigned, kMaxThreads / kSimdWidth> atGather_{};
    unsigned atBarrier_ = 0;

    std::minstd_rand random_;
    std::map<unsigned, std::vector<unsigned char>> shared_;
    Launch launch_{};
    Position position_{};
};

}  // namespace emulator
