// A fiber starts through makecontext, and then switches through _longjmp, which makes no system call.
#include "threadgroup.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

// These are null unless AddressSanitizer is loaded, which must be told of each change of stack.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __attribute__((weak, visibility("default"))) void __sanitizer_start_switch_fiber(void**, const void*,
                                                                                            size_t);
extern "C" __attribute__((weak, visibility("default"))) void __sanitizer_finish_switch_fiber(void*, const void**,
                                                                                             size_t*);
// NOLINTEND(bugprone-reserved-identifier)

namespace emulator {
namespace {

constexpr size_t kStackBytes = size_t{640} * 1024;
constexpr size_t kGuardBytes = size_t{64} * 1024;
// Stacks whose tops were a power of two apart would all fall in the same few sets of the cache.
constexpr size_t kStaggerBytes = 576;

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
                 [](unsigned declaration, unsigned long bytes) { return current->shared(declaration, bytes); },
                 atomic,
                 compareExchange,
                 [](const unsigned* values, unsigned count) { return std::accumulate(values, values + count, 0U); },
                 [] { return current->position(); }};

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
        fibers_[thread].bottom = guard + kGuardBytes;
        fibers_[thread].bytes = kStackBytes - kGuardBytes - thread * kStaggerBytes;
        idle_.push_back(&fibers_[thread]);
    }
    caller_.started = true;
}

Threadgroup::~Threadgroup() { munmap(stacks_, kMaxThreads * kStackBytes); }

void Threadgroup::run(const Launch& launch, unsigned group) {
    current = this;
    launch_ = launch;
    position_ = {0, group};
    shared_.clear();
    wake(0, launch.threads);
    leave(caller_);
    if (idle_.size() < kMaxThreads) {
        throw std::runtime_error("some threads wait at a barrier or a lane operation that others never reach");
    }
    size_t sharedBytes = 0;
    for (const auto& variable : shared_) {
        sharedBytes += variable.second.size();
    }
    if (sharedBytes > kMaxSharedBytes) {
        throw std::runtime_error("a kernel has more than 32 KB of threadgroup memory");
    }
}

void Threadgroup::wake(unsigned first, unsigned count) {
    for (unsigned thread = first; thread < first + count; thread++) {
        ready_.push_back(thread);
    }
}

// A thread takes a fiber when it starts, so threads that never wait all run on one, with no switch.
void Threadgroup::fiberMain() {
    Threadgroup& self = *current;
    arriveFrom(&self.left_->bottom, &self.left_->bytes);
    for (;;) {
        self.launch_.entry->call(self.launch_.arguments, self.launch_.firstGroup, self.position_);
        self.idle_.push_back(std::exchange(self.running().fiber, nullptr));
        self.leave(*self.idle_.back());
    }
}

// Goes on with any thread that is ready, or with the caller of `run` if there is none.
void Threadgroup::leave(Fiber& from) {
    Fiber* volatile to = &caller_;
    if (!ready_.empty()) {
        std::swap(ready_[random_() % ready_.size()], ready_.back());
        position_.thread_position_in_threadgroup = ready_.back();
        ready_.pop_back();
        if (running().fiber == nullptr) {
            running().fiber = idle_.back();
            idle_.pop_back();
        }
        to = running().fiber;
    }
    if (to == &from) {
        return;
    }
    left_ = &from;
    if (_setjmp(from.registers) != 0) {
        arriveFrom(&left_->bottom, &left_->bytes);
        return;
    }
    leaveFor(to->bottom, to->bytes);
    if (std::exchange(to->started, true)) {
        _longjmp(to->registers, 1);
    }
    static thread_local ucontext_t start;
    getcontext(&start);
    start.uc_stack.ss_sp = const_cast<void*>(to->bottom);
    start.uc_stack.ss_size = to->bytes;
    start.uc_link = nullptr;
    makecontext(&start, fiberMain, 0);
    setcontext(&start);
}

void Threadgroup::barrier() {
    if (++atBarrier_ == launch_.threads) {
        wake(0, std::exchange(atBarrier_, 0));
    }
    leave(*running().fiber);
}

unsigned Threadgroup::gather(unsigned value, unsigned* values) {
    const unsigned thread = position_.thread_position_in_threadgroup;
    const unsigned first = thread - thread % kSimdWidth;
    offered_[thread] = value;
    running().gathered = values;
    if (++atGather_[thread / kSimdWidth] == kSimdWidth) {
        for (unsigned lane = 0; lane < kSimdWidth; lane++) {
            std::copy_n(&offered_[first], kSimdWidth, threads_[first + lane].gathered);
        }
        wake(first, std::exchange(atGather_[thread / kSimdWidth], 0));
    }
    leave(*running().fiber);
    return thread - first;
}

void* Threadgroup::shared(unsigned declaration, size_t bytes) {
    return shared_.try_emplace(declaration, bytes, kGarbage).first->second.data();
}

bool Threadgroup::stumble() {
    if (random_() % 8 != 0) {
        return false;
    }
    wake(position_.thread_position_in_threadgroup, 1);
    leave(*running().fiber);
    return true;
}

}  // namespace emulator
