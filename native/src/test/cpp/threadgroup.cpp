// A fiber starts through makecontext, and then switches through _longjmp, which makes no system call.
#include "threadgroup.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

// These are null unless AddressSanitizer is loaded, which must be told of each change of stack.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __attribute__((weak, visibility("default"))) void __sanitizer_start_switch_fiber(void**, const void*,
                                                                                            size_t);
extern "C" __attribute__((weak, visibility("default"))) void __sanitizer_finish_switch_fiber(void*, const void**,
                                                                                             size_t*);
// NOLINTEND(bugprone-reserved-identifier)

namespace emulator {
namespace {

constexpr size_t kStackBytes = size_t{512} * 1024;
constexpr size_t kGuardBytes = size_t{64} * 1024;

thread_local Threadgroup* current = nullptr;

void leaveFor(const void* bottom, size_t bytes) {
    if (__sanitizer_start_switch_fiber != nullptr) {
        void* unused = nullptr;
        __sanitizer_start_switch_fiber(&unused, bottom, bytes);
    }
}

void arriveFrom(const void** bottom, size_t* bytes) {
    if (__sanitizer_finish_switch_fiber != nullptr) {
        __sanitizer_finish_switch_fiber(nullptr, bottom, bytes);
    }
}

unsigned atomic(Atomic operation, unsigned* word, unsigned operand) {
    current->stumble();
    switch (operation) {
        case Atomic::kExchange:
            return __atomic_exchange_n(word, operand, __ATOMIC_RELAXED);
        case Atomic::kAdd:
            return __atomic_fetch_add(word, operand, __ATOMIC_RELAXED);
        case Atomic::kLoad:
            break;
    }
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}

bool compareExchange(unsigned* word, unsigned* expected, unsigned desired) {
    if (current->stumble()) {
        *expected = __atomic_load_n(word, __ATOMIC_RELAXED);
        return false;
    }
    return __atomic_compare_exchange_n(word, expected, desired, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

}  // namespace

const Host kHost{[] { current->barrier(); },
                 [](unsigned value, unsigned* values) { return current->gather(value, values); },
                 [](unsigned declaration, unsigned long bytes) { return current->shared(declaration, bytes); }, atomic,
                 compareExchange};

Threadgroup::Threadgroup(unsigned seed)
    : stacks_(static_cast<char*>(mmap(nullptr, kMaxThreads * kStackBytes, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
      random_(seed) {
    if (stacks_ == MAP_FAILED) {
        throw std::runtime_error("the emulator has no memory for its stacks");
    }
    for (size_t thread = 0; thread < kMaxThreads; thread++) {
        char* guard = stacks_ + thread * kStackBytes;
        mprotect(guard, kGuardBytes, PROT_NONE);
        fibers_[thread].stack.bottom = guard + kGuardBytes;
        fibers_[thread].stack.bytes = kStackBytes - kGuardBytes;
    }
}

Threadgroup::~Threadgroup() { munmap(stacks_, kMaxThreads * kStackBytes); }

void Threadgroup::run(const Entry& entry, const void* arguments, unsigned threads, unsigned group) {
    current = this;
    entry_ = &entry;
    arguments_ = arguments;
    position_ = {0, group};
    shared_.clear();
    std::vector<unsigned> order(threads);
    std::iota(order.begin(), order.end(), 0);
    for (const unsigned thread : order) {
        fibers_[thread].state = State::kReady;
    }
    do {
        std::shuffle(order.begin(), order.end(), random_);
        for (const unsigned thread : order) {
            if (fibers_[thread].state == State::kReady) {
                resume(thread);
            }
        }
    } while (releaseWaiters(threads));
    size_t sharedBytes = 0;
    for (const auto& variable : shared_) {
        sharedBytes += variable.second.size();
    }
    if (sharedBytes > kMaxSharedBytes) {
        throw std::runtime_error("a kernel has more than 32 KB of threadgroup memory");
    }
}

// Returns whether any thread can go on.
bool Threadgroup::releaseWaiters(unsigned threads) {
    const auto count = [&](unsigned from, unsigned to, State state) {
        return static_cast<unsigned>(std::count_if(fibers_.begin() + from, fibers_.begin() + to,
                                                   [&](const Fiber& fiber) { return fiber.state == state; }));
    };
    for (unsigned first = 0; first < threads; first += kSimdWidth) {
        const unsigned end = std::min(first + kSimdWidth, threads);
        if (count(first, end, State::kAtGather) == end - first) {
            for (unsigned thread = first; thread < end; thread++) {
                for (unsigned other = first; other < end; other++) {
                    fibers_[thread].gathered[other - first] = fibers_[other].offered;
                }
                fibers_[thread].state = State::kReady;
            }
        }
    }
    if (count(0, threads, State::kAtBarrier) == threads) {
        std::for_each_n(fibers_.begin(), threads, [](Fiber& fiber) { fiber.state = State::kReady; });
    }
    if (count(0, threads, State::kReady) > 0) {
        return true;
    }
    if (count(0, threads, State::kDone) < threads) {
        throw std::runtime_error("some threads wait at a barrier or a lane operation that others never reach");
    }
    return false;
}

void Threadgroup::fiberMain() {
    Threadgroup& self = *current;
    arriveFrom(&self.scheduler_.bottom, &self.scheduler_.bytes);
    for (;;) {
        self.entry_->call(self.arguments_, self.position_);
        self.suspend(State::kDone);
    }
}

void Threadgroup::resume(unsigned thread) {
    position_.thread_position_in_threadgroup = thread;
    if (_setjmp(scheduler_.registers) != 0) {
        arriveFrom(nullptr, nullptr);
        return;
    }
    Fiber& fiber = fibers_[position_.thread_position_in_threadgroup];
    leaveFor(fiber.stack.bottom, fiber.stack.bytes);
    if (fiber.started) {
        _longjmp(fiber.stack.registers, 1);
    }
    fiber.started = true;
    static thread_local ucontext_t start;
    getcontext(&start);
    start.uc_stack.ss_sp = const_cast<void*>(fiber.stack.bottom);
    start.uc_stack.ss_size = fiber.stack.bytes;
    start.uc_link = nullptr;
    makecontext(&start, fiberMain, 0);
    setcontext(&start);
}

void Threadgroup::suspend(State state) {
    Fiber& fiber = fibers_[position_.thread_position_in_threadgroup];
    fiber.state = state;
    if (_setjmp(fiber.stack.registers) == 0) {
        leaveFor(scheduler_.bottom, scheduler_.bytes);
        _longjmp(scheduler_.registers, 1);
    }
    arriveFrom(&scheduler_.bottom, &scheduler_.bytes);
}

void Threadgroup::barrier() { suspend(State::kAtBarrier); }

unsigned Threadgroup::gather(unsigned value, unsigned* values) {
    const unsigned thread = position_.thread_position_in_threadgroup;
    fibers_[thread].offered = value;
    fibers_[thread].gathered = values;
    suspend(State::kAtGather);
    return thread % kSimdWidth;
}

void* Threadgroup::shared(unsigned declaration, size_t bytes) {
    return shared_.try_emplace(declaration, bytes, kGarbage).first->second.data();
}

bool Threadgroup::stumble() {
    if (random_() % 8 != 0) {
        return false;
    }
    suspend(State::kReady);
    return true;
}

}  // namespace emulator
