// A Device for tests that runs Metal source on the CPU, and takes every liberty that the hardware may take.
#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <thread>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "device.h"
#include "host_compiler.h"
#include "threadgroup.h"

namespace broadhead {
namespace {

constexpr size_t kWorkers = 2;
constexpr size_t kBindingAlignment = 16;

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

// Exactly as long as was asked, so that AddressSanitizer sees the first byte past its end.
struct EmulatedBuffer final : Buffer {
    explicit EmulatedBuffer(size_t bytes) : contents(bytes, emulator::kGarbage) {}

    uint64_t address() override { return reinterpret_cast<uintptr_t>(contents.data()); }

    void read(size_t offset, void* to, size_t bytes) override { std::memcpy(to, contents.data() + offset, bytes); }

    void write(size_t offset, const void* from, size_t bytes) override {
        std::memcpy(contents.data() + offset, from, bytes);
    }

    std::vector<unsigned char> contents;
};

struct EmulatedKernel final : Kernel {
    explicit EmulatedKernel(const emulator::Entry* found) : entry(found) {}

    const emulator::Entry* entry;
};

class EmulatedProgram final : public Program {
public:
    explicit EmulatedProgram(const std::filesystem::path& file)
        : library_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
        if (library_ == nullptr) {
            throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe): glibc keeps it per thread.
        }
        *static_cast<const emulator::Host**>(dlsym(library_, "emulator_host")) = &emulator::kHost;
    }

    ~EmulatedProgram() override { dlclose(library_); }

    std::unique_ptr<Kernel> kernel(const std::string& name) override {
        const void* entry = dlsym(library_, ("emulator_entry_" + name).c_str());
        if (entry == nullptr) {
            throw std::runtime_error("the source has no kernel " + name);
        }
        return std::make_unique<EmulatedKernel>(static_cast<const emulator::Entry*>(entry));
    }

private:
    void* library_;
};

class Emulator final : public Device {
public:
    explicit Emulator(std::filesystem::path cache) : cache_(std::move(cache)) {}

    std::string describe() override { return "Metal emulator"; }

    std::unique_ptr<Buffer> allocate(size_t bytes) override {
        if (bytes == 0) {
            throw std::runtime_error("a buffer cannot be empty");
        }
        return std::make_unique<EmulatedBuffer>(bytes);
    }

    std::unique_ptr<Program> compile(const std::string& source) override {
        return std::make_unique<EmulatedProgram>(emulator::compileToLibrary(source, cache_));
    }

    void run(const std::vector<Dispatch>& dispatches, const std::vector<Buffer*>& /*used*/) override {
        const std::lock_guard<std::mutex> lock(running_);
        for (const Dispatch& dispatch : dispatches) {
            runOne(dispatch);
        }
    }

private:
    static const void* checkedArguments(const Dispatch& dispatch, const emulator::Entry& entry) {
        if (dispatch.groups == 0 || dispatch.threadsPerGroup == 0 || dispatch.threadsPerGroup > emulator::kMaxThreads ||
            uint64_t{dispatch.groups} * dispatch.threadsPerGroup > UINT32_MAX) {
            throw std::runtime_error("a dispatch has 1 to 256 threads in a group, and fewer than 2^32 in all");
        }
        const Arguments& arguments = dispatch.arguments;
        if (arguments.bytes != entry.argumentBytes) {
            throw std::runtime_error("a kernel with " + std::to_string(entry.argumentBytes) +
                                     " bytes of arguments was given " + std::to_string(arguments.bytes));
        }
        const auto& contents = static_cast<EmulatedBuffer*>(arguments.buffer)->contents;
        if (arguments.offset % kBindingAlignment != 0 || arguments.offset + arguments.bytes > contents.size()) {
            throw std::runtime_error("a buffer is bound at an offset that is misaligned or past its end");
        }
        return contents.data() + arguments.offset;
    }

    void runOne(const Dispatch& dispatch) {
        const emulator::Entry& entry = *static_cast<EmulatedKernel*>(dispatch.kernel)->entry;
        const void* arguments = checkedArguments(dispatch, entry);
        std::vector<unsigned> order(dispatch.groups);
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), random_);

        std::atomic<size_t> next{0};
        std::array<std::exception_ptr, kWorkers> failures;
        const auto work = [&](size_t worker) {
            flushSubnormalsOnThisThread();
            auto& threadgroup = threadgroups_[worker];
            try {
                if (!threadgroup) {
                    threadgroup = std::make_unique<emulator::Threadgroup>(worker + 1);
                }
                for (size_t i = next++; i < order.size(); i = next++) {
                    threadgroup->run(entry, arguments, dispatch.threadsPerGroup, order[i]);
                }
            } catch (const std::exception&) {
                failures[worker] = std::current_exception();
                threadgroup.reset();
            }
        };
        std::vector<std::thread> workers(std::min(kWorkers, order.size()));
        for (size_t worker = 0; worker < workers.size(); worker++) {
            workers[worker] = std::thread(work, worker);
        }
        for (std::thread& worker : workers) {
            worker.join();
        }
        for (const std::exception_ptr& failure : failures) {
            if (failure) {
                std::rethrow_exception(failure);
            }
        }
    }

    std::filesystem::path cache_;
    std::mutex running_;
    std::minstd_rand random_;
    std::array<std::unique_ptr<emulator::Threadgroup>, kWorkers> threadgroups_;
};

}  // namespace

std::unique_ptr<Device> openDevice(const std::string& api, const std::string& folder) {
    if (api != "METAL") {
        throw std::runtime_error("the emulator stands in for Metal only");
    }
    return std::make_unique<Emulator>(std::filesystem::path(folder) / "cache");
}

}  // namespace broadhead
