#include "grid.h"

#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <utility>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace emulator {
namespace {

void flushSubnormalsOnThisThread() {
#if defined(__x86_64__)
    constexpr unsigned kFlushResultsAndOperands = 0x8040;
    _mm_setcsr(_mm_getcsr() | kFlushResultsAndOperands);
#elif defined(__aarch64__)
    constexpr uint64_t kFlushToZero = uint64_t{1} << 24;
    uint64_t control = 0;  // NOLINT(misc-const-correctness): the next line writes it.
    asm volatile("mrs %0, fpcr" : "=r"(control));
    asm volatile("msr fpcr, %0" : : "r"(control | kFlushToZero));
#else
#error "the emulator cannot flush subnormals on this processor"
#endif
}

struct Grid {
    Launch launch;
    Language language;
    std::vector<unsigned> order;
    std::atomic<size_t> next{0};
};

// What one of the host's threads runs threadgroups with.
class Worker {
public:
    explicit Worker(unsigned seed) : seed_(seed) {}

    // Takes threadgroups until there are none, and returns what went wrong.
    std::exception_ptr help(Grid& grid) {
        std::fenv_t before{};
        std::fegetenv(&before);
        if (grid.language == Language::kMetal) {
            flushSubnormalsOnThisThread();
        }
        std::exception_ptr failure;
        try {
            if (!threadgroup_) {
                threadgroup_ = std::make_unique<Threadgroup>(seed_);
            }
            for (size_t i = grid.next++; i < grid.order.size(); i = grid.next++) {
                threadgroup_->run(grid.launch, grid.order[i]);
            }
        } catch (const std::exception&) {
            failure = std::current_exception();
            threadgroup_.reset();
        }
        std::fesetenv(&before);
        return failure;
    }

private:
    unsigned seed_;
    std::unique_ptr<Threadgroup> threadgroup_;
};

// The caller never waits for the second thread to wake, which on a busy machine takes longer than most dispatches.
class Workers {
public:
    Workers() { std::thread(&Workers::serve, this).detach(); }

    void run(Grid& grid) {
        const std::lock_guard<std::mutex> turn(turn_);
        std::shuffle(grid.order.begin(), grid.order.end(), random_);
        std::unique_lock<std::mutex> lock(state_);
        if (grid.order.size() > 1) {
            offered_ = &grid;
            changed_.notify_all();
        }
        lock.unlock();
        const std::exception_ptr first = first_.help(grid);
        lock.lock();
        offered_ = nullptr;
        changed_.wait(lock, [&] { return !helping_; });
        const std::exception_ptr second = std::exchange(failure_, nullptr);
        if (first || second) {
            std::rethrow_exception(first ? first : second);
        }
    }

private:
    [[noreturn]] void serve() {
        std::unique_lock<std::mutex> lock(state_);
        for (;;) {
            changed_.wait(lock, [&] { return offered_ != nullptr; });
            Grid& grid = *std::exchange(offered_, nullptr);
            helping_ = true;
            lock.unlock();
            failure_ = second_.help(grid);
            lock.lock();
            helping_ = false;
            changed_.notify_all();
        }
    }

    std::mutex turn_;
    std::minstd_rand random_;
    Worker first_{1};
    Worker second_{2};

    std::mutex state_;
    std::condition_variable changed_;
    Grid* offered_ = nullptr;
    bool helping_ = false;
    std::exception_ptr failure_;
};

}  // namespace

Module::Module(const std::string& file) : library_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL), dlclose) {
    void* host = library_ ? dlsym(library_.get(), "emulator_host") : nullptr;
    if (host == nullptr) {
        throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe): glibc keeps it per thread.
    }
    *static_cast<const Host**>(host) = &kHost;
}

const Entry* Module::find(const std::string& name) const {
    return static_cast<const Entry*>(dlsym(library_.get(), ("emulator_entry_" + name).c_str()));
}

void runGrid(const Launch& launch, Language language) {
    if (launch.groups == 0 || launch.threads == 0 || launch.threads > kMaxThreads || launch.threads % kSimdWidth != 0 ||
        (uint64_t{launch.firstGroup} + launch.groups) * launch.threads > UINT32_MAX) {
        throw std::runtime_error("a dispatch has 1 to 8 whole simdgroups in a group, and fewer than 2^32 threads");
    }
    Grid grid{launch, language, std::vector<unsigned>(launch.groups)};
    std::iota(grid.order.begin(), grid.order.end(), 0);
    // Never destroyed, since its thread waits on it until the process ends.
    static auto* workers = new Workers();
    workers->run(grid);
}

}  // namespace emulator
