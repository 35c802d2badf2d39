// Stands in for NVIDIA's driver and compiler, so that cuda_device.cpp and the CUDA prelude run with no GPU.
// A stream does nothing until something waits for it, and then no more than is waited for. A missing wait or a staging
// buffer that is reused too soon therefore gives a wrong answer every time.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <mutex>
#include <utility>

#include "cuda_api.h"
#include "faults.h"
#include "grid.h"

namespace stand_in {

using broadhead::cuda::Address;
using broadhead::cuda::Status;

constexpr Status kInvalidValue = 1;
constexpr Status kLaunchFailed = 719;
constexpr Status kCompileFailed = 6;

struct Stream {
    // Does the first `steps` that were ever added.
    void advanceTo(size_t steps) {
        while (done < steps) {
            try {
                waiting.front()();
            } catch (const std::exception& thrown) {
                failure = thrown.what();
                waiting.assign(waiting.size(), [] {});
            }
            waiting.pop_front();
            done++;
        }
    }

    std::deque<std::function<void()>> waiting;
    size_t done = 0;
    std::string failure;
};

struct Event {
    void await() const {
        if (stream != nullptr) {
            stream->advanceTo(steps);
        }
    }

    Stream* stream = nullptr;
    size_t steps = 0;
};

// Its "cubin" is the name of a library that the host's compiler made.
struct Compilation {
    std::string source;
    std::string output;
};

// Ranges of the host's memory, by their first address.
struct Heap {
    Address allocate(size_t bytes) {
        std::vector<unsigned char> block(bytes, emulator::kGarbage);
        const auto start = reinterpret_cast<Address>(block.data());
        blocks.emplace(start, std::move(block));
        return start;
    }

    [[nodiscard]] void* range(Address start, size_t bytes) const {
        auto after = blocks.upper_bound(start);
        if (after == blocks.begin() || start + bytes > std::prev(after)->first + std::prev(after)->second.size()) {
            throw std::runtime_error("an address is outside the device's memory, or outside pinned memory");
        }
        return reinterpret_cast<void*>(start);
    }

    std::map<Address, std::vector<unsigned char>> blocks;
};

struct Card {
    std::mutex calling;
    Heap memory;
    Heap pinned;
};

namespace {

// Never destroyed, since the JVM's threads may call while the process ends.
Card& card = *new Card();
thread_local bool hasContext = false;
thread_local std::string lastError;

template <typename Body>
Status call(Body body, Status failed = kInvalidValue) {
    const std::lock_guard<std::mutex> lock(card.calling);
    try {
        if (!hasContext) {
            throw std::runtime_error("this thread has no context");
        }
        body();
        return 0;
    } catch (const std::exception& thrown) {
        lastError = thrown.what();
        return failed;
    }
}

Status enqueue(Stream* stream, const std::function<void()>& step) {
    return call([&] {
        if (stream == nullptr) {
            throw std::runtime_error("the default stream would make all threads wait for each other");
        }
        stream->waiting.push_back(step);
    });
}

template <typename T, typename Value>
Status give(T* result, Value value) {
    *result = std::move(value);
    return 0;
}

Status measure(const Compilation* compilation, size_t* bytes) { return give(bytes, compilation->output.size() + 1); }

Status copyOutput(const Compilation* compilation, char* to) {
    std::copy_n(compilation->output.c_str(), compilation->output.size() + 1, to);
    return 0;
}

}  // namespace

#define ENTRY extern "C" __attribute__((visibility("default"))) Status

ENTRY cuInit(unsigned) { return 0; }
ENTRY cuGetErrorString(Status, const char** reason) { return give(reason, lastError.c_str()); }
ENTRY cuDeviceGet(int* device, int ordinal) { return give(device, ordinal); }
ENTRY cuDeviceGetName(char* name, int room, int) { return std::snprintf(name, room, "CUDA emulator") < 0 ? 1 : 0; }
ENTRY cuDeviceTotalMem_v2(size_t* bytes, int) { return give(bytes, size_t{4} << 30); }
ENTRY cuDevicePrimaryCtxRetain(Card** context, int) { return give(context, &card); }
ENTRY cuCtxSetCurrent(const Card* context) { return give(&hasContext, context == &card); }

ENTRY cuDeviceGetAttribute(int* value, int which, int) {
    namespace cuda = broadhead::cuda;
    return give(value, which == cuda::kComputeCapabilityMajor ? 9 : which == cuda::kMultiprocessorCount ? 2 : 0);
}

ENTRY cuStreamCreate(Stream** stream, unsigned) {
    return call([&] { *stream = new Stream(); });
}
ENTRY cuStreamDestroy_v2(Stream* stream) {
    return call([&] { delete stream; });
}
ENTRY cuStreamWaitEvent(Stream* stream, Event* event, unsigned) {
    return enqueue(stream, [then = *event] { then.await(); });
}

ENTRY cuStreamSynchronize(Stream* stream) {
    return call(
        [&] {
            stream->advanceTo(stream->done + stream->waiting.size());
            if (!stream->failure.empty()) {
                throw std::runtime_error(std::exchange(stream->failure, ""));
            }
        },
        kLaunchFailed);
}

ENTRY cuEventCreate(Event** event, unsigned) {
    return call([&] { *event = new Event(); });
}
ENTRY cuEventDestroy_v2(Event* event) {
    return call([&] { delete event; });
}
ENTRY cuEventRecord(Event* event, Stream* stream) {
    return call([&] { *event = {stream, stream->done + stream->waiting.size()}; });
}
ENTRY cuEventSynchronize(const Event* event) {
    return call([&] { event->await(); });
}

ENTRY cuMemAlloc_v2(Address* start, size_t bytes) {
    return emulator::isToFail("allocate") ? broadhead::cuda::kOutOfMemory
                                          : call([&] { *start = card.memory.allocate(bytes); });
}

ENTRY cuMemAllocHost_v2(Address* start, size_t bytes) {
    return call([&] { *start = card.pinned.allocate(bytes); });
}
ENTRY cuMemFree_v2(Address start) {
    return call([&] { card.memory.blocks.erase(start); });
}
ENTRY cuMemFreeHost(Address start) {
    return call([&] { card.pinned.blocks.erase(start); });
}

ENTRY cuMemcpyHtoDAsync_v2(Address to, Address from, size_t bytes, Stream* stream) {
    return enqueue(stream, [=] { std::memcpy(card.memory.range(to, bytes), card.pinned.range(from, bytes), bytes); });
}

ENTRY cuMemcpyDtoHAsync_v2(Address to, Address from, size_t bytes, Stream* stream) {
    return enqueue(stream, [=] { std::memcpy(card.pinned.range(to, bytes), card.memory.range(from, bytes), bytes); });
}

// A real cubin loads, and has no kernel that can run here.
ENTRY cuModuleLoadData(emulator::Module** module, const char* cubin) {
    return call([&] { *module = std::strncmp(cubin, "\177ELF", 4) == 0 ? nullptr : new emulator::Module(cubin); });
}

ENTRY cuModuleUnload(emulator::Module* module) {
    return call([&] { delete module; });
}

ENTRY cuModuleGetFunction(const emulator::Entry** entry, const emulator::Module* module, const char* name) {
    return call([&] {
        *entry = module == nullptr ? nullptr : module->find(name);
        if (*entry == nullptr) {
            throw std::runtime_error("named symbol not found");
        }
    });
}

ENTRY cuLaunchKernel(const emulator::Entry* entry, unsigned groups, unsigned, unsigned, unsigned threads, unsigned,
                     unsigned, unsigned, Stream* stream, void** parameters, void**) {
    const Address arguments = *static_cast<Address*>(parameters[0]);
    const unsigned firstGroup = *static_cast<unsigned*>(parameters[1]);
    return enqueue(stream, [=] {
        if (emulator::isToFail("run")) {
            throw std::runtime_error("the emulator killed a kernel");
        }
        emulator::runGrid({entry, card.memory.range(arguments, entry->argumentBytes), firstGroup, groups, threads},
                          emulator::Language::kCuda);
    });
}

ENTRY nvrtcVersion(int* major, int* minor) { return give(major, 0) | give(minor, 0); }
ENTRY nvrtcGetProgramLogSize(const Compilation* compilation, size_t* bytes) { return measure(compilation, bytes); }
ENTRY nvrtcGetProgramLog(const Compilation* compilation, char* to) { return copyOutput(compilation, to); }
ENTRY nvrtcGetCUBINSize(const Compilation* compilation, size_t* bytes) { return measure(compilation, bytes); }
ENTRY nvrtcGetCUBIN(const Compilation* compilation, char* to) { return copyOutput(compilation, to); }

ENTRY nvrtcCreateProgram(Compilation** compilation, const char* source, const char*, int, const char* const*,
                         const char* const*) {
    return give(compilation, new Compilation{source, ""});
}

ENTRY nvrtcDestroyProgram(Compilation** compilation) {
    delete *compilation;
    return 0;
}

ENTRY nvrtcCompileProgram(Compilation* compilation, int, const char* const*) {
    try {
        if (emulator::isToFail("compile")) {
            throw std::runtime_error("a test asked for this failure");
        }
        return give(&compilation->output, emulator::compileToLibrary(compilation->source, emulator::Language::kCuda));
    } catch (const std::exception& thrown) {
        compilation->output = thrown.what();
        return kCompileFailed;
    }
}

#undef ENTRY

}  // namespace stand_in
